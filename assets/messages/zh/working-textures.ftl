## What each line of working means in the exercises on textures. A hint shows these too, so none gives an answer away.

working-texels =
    .coordinate = 采样点的纹理坐标。
    .position = 把坐标换算成以纹素为单位，再减去 0.5，使纹素中心落在整数上。
    .index = {$axis ->
        [across] 向下取整，得到采样点左侧的列号。
       *[up] 向下取整，得到采样点下方的行号。
    }
    .fraction = {$axis ->
        [across] 采样点到左侧纹素中心的水平距离。
       *[up] 采样点到下方纹素中心的竖直距离。
    }
    .first = 左下纹素的（列，行）。{$wrap ->
        [clamp] 钳位时，越界的编号取最近的边界编号。
        [mirror] 镜像时，纹理以 16 个纹素为周期，其中后 8 个倒序排列。
       *[repeat] 重复时，编号对 8 取模。
    }
    .right = 右下纹素在同一行的下一列，越界时按环绕方式处理。
    .above = 左上纹素在同一列的上方一行，越界时按环绕方式处理。
    .last = 右上纹素与右下纹素同列，与左上纹素同行。
    .weight = 纹素的权重等于采样点与对角纹素中心所围矩形的面积，所以越近的纹素权重越大。
working-perspective =
    .start = 区段起点处的 {$name}。
    .end = 区段终点处的 {$name}。
    .step = {$name} 在屏幕上线性变化，所以相邻像素之间的增量是常数。
    .half-step = 第一个像素的采样点距起点半个像素，所以加上半个增量。
    .no-step = 第一个像素的采样点正好在区段的起点。
    .next = 在前一个像素的值上加一个增量，结果与在两端之间插值相同。
    .divide = 用 s/w 除以 1/w，消去 w，就得到透视校正的 s。
working-hyperbolic =
    .coefficient = 分式 (ax + b)/(cx + d) 的系数。
    .first-denominator = 把 x = 0 代入分母 cx + d。
    .first-texel = x = 0 时分子为 b，商向下取整就是纹素编号。
    .first-remainder = 余数是这次除法之后分子剩下的部分。
    .denominator = 每前进一个像素，分母加上 c。
    .trial = 先假定 u 不变，则 x 每加 1，余数就加上 a − uc。
    .texel = 若该余数不小于 0 且小于 cx + d，则 u 不变；否则余数过大时 u 加 1，为负时 u 减 1，直到余数回到范围内。
    .remainder = u 每加 1，余数就减去新的 cx + d；u 每减 1，余数就加上它。
working-projector =
    .point = 该点的世界坐标。
    .entry = {$matrix} 第 {$row} 行第 {$column} 列的元素。
    .product = 把 {$matrix} 的第 {$row} 行与点的坐标逐项相乘再求和，点的第四个坐标为 1。
    .divide = 除以 q，得到幻灯片上的坐标。
    .lit = 被照亮
    .test = 只有点在投影仪前方（q 为正），且幻灯片上的两个坐标都在 0 与 1 之间，它才被照亮。
working-cube-map =
    .component = 方向的一个分量。
    .face = 绝对值最大的分量决定坐标轴（s、t、p 依次对应 x、y、z），它的符号决定是该轴上的哪个面。
    .major = m 是决定该面的那个分量的绝对值。
    .minor = 在表中该面所在的行，由“{$column}”一列查出所用的分量及其符号。
    .coordinate = 除以 m 得到 −1 到 1 之间的数，再加 1 除以 2，就映射到 0 到 1。
