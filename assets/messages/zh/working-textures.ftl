## What each line means in the working of the exercises on textures. See working-raster.ftl for the style.

working-texels =
    .coordinate = 采样点的纹理坐标
    .position = 把坐标换算成以纹素为单位，再减去 0.5，使纹素中心落在整数上。
    .index = 向下取整，得到左下纹素环绕前的列号 i 和行号 j。
    .fraction = 采样点在纹素 T₀₀ 中心的右方 α、上方 β 处。
    .first = 对列号和行号作环绕处理，得到纹素 T₀₀。{$wrap ->
        [clamp] 截断时，越界的编号取最近的边界编号。
        [mirror] 镜像时，纹理以 16 个纹素为周期，其中后 8 个倒序排列。
       *[repeat] 重复时，编号对 8 取模。
    }
    .right = 纹素 T₁₀ 与 T₀₀ 同行，位于下一列，越界时作环绕处理。
    .above = 纹素 T₀₁ 与 T₀₀ 同列，位于上方一行，越界时作环绕处理。
    .last = 纹素 T₁₁ 与 T₁₀ 同列，与 T₀₁ 同行。
    .weight = 纹素的权重等于采样点与对角纹素中心所围矩形的面积。
working-perspective =
    .at-start = 区段起点处的值
    .at-end = 区段终点处的值
    .ends = 求区段起点 a 和终点 b 处的 {$name}。
    .step = {$name} 在屏幕上线性变化，所以相邻像素之间的增量是常数。
    .half-step = 第一个像素的采样点距起点半个像素，所以加上半个增量。
    .no-step = 第一个像素的采样点正好是区段的起点。
    .next = 给上一个像素的值加上增量，结果与在两端之间插值相同。
    .divide = 用 s/w 除以 1/w，消去 w，就得到透视校正后的 s。
working-hyperbolic =
    .coefficient = 已知的系数
    .first-denominator = 把 x = 0 代入分母。
    .first-texel = x = 0 时分子为 b，相除后向下取整就是纹素编号。
    .first-remainder = 余数是这次除法之后分子剩下的部分。
    .denominator = 每前进一个像素，分母加上 c。
    .increment = 先假定 u 不变，则 x 每加 1，余数的增量为 Δf。
    .trial = 把增量加到上一个余数上。
    .texel = 余数必须不小于 0 且小于 cx + d。为此每减去一个 cx + d，u 就加 1；每加上一个 cx + d，u 就减 1。
    .change = u 的改变量恰好能使余数回到范围内。
    .remainder = u 每改变 1，余数就反向调整一个新的 cx + d。
working-projector =
    .point = 该点的世界坐标
    .entry = {$matrix} 第 {$row} 行的元素
    .product = 求 {$matrix} 的第 {$row} 行与该点齐次坐标的点积，其中第四个分量为 1。
    .divide = 除以 q，得到纹理平面上的坐标。
    .lit = 被照亮
    .test = 该点位于投影仪前方（q 为正），且两个纹理坐标都在 0 与 1 之间时，才被照亮。
working-cube-map =
    .component = 方向向量的分量
    .face = 绝对值最大的分量决定坐标轴（s、t、p 依次对应 x、y、z），它的符号决定取该轴上的哪个面。
    .major = 取决定该面的那个分量的绝对值。
    .minor = 在表中该面所在的行，从“{$column}”一列查出所用的分量及其符号。
    .coordinate = 除以最大分量的绝对值 m，得到 −1 到 1 之间的数；再加 1 并除以 2，就映射到 0 到 1。
