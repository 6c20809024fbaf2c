## Each exercise's title, statement and prompts. All but the titles are Markdown.

exercise-phong = 计算一点的光照
    .statement =
        表面的法向量为 N = (0, 0, 1)。光源位于方向 {$light}，视点位于方向 {$eye}。

        $k_a$ = {$ka}，$k_d$ = {$kd}，$k_s$ = {$ks}，$n$ = {$n}。环境光 $I_a$ = {$ia}，光源 $I_l$ = {$il}。

        $$I = k_a I_a + I_l \, (k_d \, N \cdot L + k_s (R \cdot V)^n)$$
    .unit = 把两个方向化为**单位向量** L 和 V，各填三个数。
    .mirror = 求 N·L，再求 L 关于法向量的镜像 $R = 2 (N \cdot L) N - L$，填三个数。
    .terms = 求 R·V，再求**三项**的值，各项都要乘上光强。
    .sum = 把三项相加。
    .statement-hard =
        表面的法向量为 N = (0, 0, 1)。光源位于方向 {$light}，视点位于方向 {$eye}。

        $k_a$ = {$ka}，$k_d$ = {$kd}，$k_s$ = {$ks}，$n$ = {$n}。环境光 $I_a$ = {$ia}，光源 $I_l$ = {$il}。

        采用 Phong 光照模型（不是 Blinn 的改进形式），不计光的衰减。
    .mirror-hard = 求 N·L，以及反射光方向的单位向量 R。
    .terms-hard = 求 R·V，以及光强中的环境光、漫反射和镜面反射分量。
    .unit-hard = 求指向光源的单位向量 L 和指向视点的单位向量 V。
    .sum-hard = 求视点看到的光强 I。
    .exam = 求视点看到的光强 I。
exercise-gouraud = 光强插值
    .statement =
        三角形的顶点为 {$corners}，光强依次为 {$levels}。

        用 Gouraud 方法为第 {$y} 行着色。

        {$conventions}
    .cross = 第 {$y} 行的扫描线与左边（xa）、右边（xb）各交于何处？
    .edges = 沿**两条边**插值，求交点处的光强 Ia 和 Ib。
    .span = 沿**区段**在 Ia 与 Ib 之间插值，求这些像素中心的光强。
    .edges-hard = 求这两个交点处的光强 Ia 和 Ib。
    .span-hard = 求下列各像素的光强。
    .exam = 求下列各像素的光强。
exercise-zbuffer = 填写深度缓冲
    .paper = 依次对每个矩形，写出绘制之后它所覆盖的各像素在缓冲中的值。其余格子留空。
    .statement =
        依次绘制下列平面矩形。顶点为 (x, y, z)，**z 越大越近**。

        {$corners}

        {$conventions}
    .draw = 绘制 **{$polygon}**。对它覆盖的每个像素，写出绘制之后缓冲中的值。
    .before = 绘制之前
exercise-edge-table = 建立边表
    .paper = 写出每条边所在的桶及其结点；不入桶的边画一横线。
    .statement =
        为多边形 {$corners} 建立边表。

        每个结点存放：边与第一条扫描线交点的 x、每行的增量 Δx、边的最大 y。

        {$conventions}
    .sort = 每条边放入它穿过的第一行的**桶**。不入桶的边填“-”。
    .fill = 填写**桶 {$y}** 中的各个结点。
    .sort-hard = 每条边应放入哪个**桶**？不入桶的边填“-”。
exercise-active-edges = 用活化边表扫描
    .paper = 对每一行，按 x 的顺序写出活化边，再写出被填充像素的 x。
    .statement =
        根据边表逐行填充多边形 {$corners}。

        {$conventions}
    .row = {$level ->
        [hard] 第 **{$y}** 行：按 x 的顺序写出活化边，再点击或输入被填充的像素。
       *[easy] 第 **{$y}** 行：写出每条活化边的 x，再点击或输入被填充的像素。
    }
    .exam = 写出每一行被填充像素的 x，如 2–4, 7。
exercise-intervals = 把一行分成区间
    .paper = 在每条边处，以及另一个矩形穿到最前面之处把这一行切开。从左到右写出每个区间的像素、其上的多边形个数和可见的多边形。
    .statement =
        第 {$y} 行从 x = 0 起共有 {$width} 个像素，它穿过下列平面矩形。顶点为 (x, y, z)，**z 越大越近**。

        {$corners}

        {$conventions}
    .cut = 在每条边处，以及另一个矩形穿到最前面之处，把第 {$y} 行切开。从左到右写出每个区间的**像素**，如 0–3。没有矩形覆盖的区间也算一个，可填它的像素，也可填“-”。
    .name = 每个区间上有几个多边形？哪一个**可见**？没有多边形时，填 0 和背景。
    .exam = 区间在每条边处，以及另一个矩形穿到最前面之处结束。从左到右写出每个区间的像素（如 0–3）和其中可见的对象。没有矩形覆盖的区间也算一个。
exercise-refraction = 确定反射光线与折射光线
    .paper = 对每个交点，写出反射角和折射角，没有则画一横线。
    .statement =
        光线从空气射向折射率为 {$ior} 的玻璃。角度从法线量起，以度为单位。

        $$\eta_1 \sin\theta_1 = \eta_2 \sin\theta_2$$
    .aim = 交点 {$hit}：输入每条光线的角度，或在图中点击来**瞄准**。没有折射光线时填“-”。
    .hit = 交点 {$hit}
    .statement-hard = 光线从空气射向折射率为 {$ior} 的玻璃。角度从法线量起，以度为单位。
exercise-ray-tree = 生成光线树并求和
    .paper = 写出每条光线的权重和返回值。
    .statement =
        光线击中**玻璃**时发出反射光线 R（$k_r$ = {$kr}）和透射光线 T（$k_t$ = {$kt}）。**镜面**只发出 R（$k_r$ = {$mirror}），漫反射的地面不再发出光线。未击中物体的光线返回 {$sky}。

        光线树至多 {$depth} 层。光线的**权重**是它的光强最终计入像素的比例。

        $$I = I_l + k_r I_r + k_t I_t$$
    .grow = {$kind ->
        [first] 视线是第 1 层，权重为 1。它的交点发出几条光线？
        [last] 第 {$level} 层：光线的**权重**等于父光线的权重乘以 $k_r$ 或 $k_t$。
       *[between] 第 {$level} 层：光线的**权重**等于父光线的权重乘以 $k_r$ 或 $k_t$。这些交点一共发出几条光线？
    }
    .count = 第 {$level} 层的光线数
    .sum = 第 {$level} 层的每条光线**返回**多少？即局部项加上子光线带回的部分。
    .statement-hard =
        用 Whitted 模型对场景做光线跟踪。**玻璃**的 $k_r$ = {$kr}，$k_t$ = {$kt}；**镜面**的 $k_r$ = {$mirror}；地面只有漫反射。背景光强为 {$sky}。

        E 是视线，R 是反射光线，T 是透射光线。表中给出了各交点的局部项。

        光线树至多 {$depth} 层，权重小于 {$least} 的光线不发出。光线的权重是它的光强最终计入像素的比例。E 是第 1 层，权重为 1。
    .grow-hard = {$kind ->
        [first] 视线的交点发出几条光线？
        [last] 求第 {$level} 层每条光线对像素的**权重**。
       *[between] 求第 {$level} 层每条光线对像素的**权重**。它们的交点一共发出几条光线？
    }
    .sum-hard = 第 {$level} 层的每条光线**返回**多少光强？
    .exam = 求该像素的光强。
    .result-1 = 光强
exercise-form-factors = 补全形状因子
    .paper = 求出矩阵中每个空格的形状因子。
    .statement =
        这些平面面片围成一个封闭的房间，所以矩阵每行之和为 1。请补全矩阵。

        $$A_i F_{"{"}ij{"}"} = A_j F_{"{"}ji{"}"}$$
    .row = 第 **{$i}** 行：已知反向因子的用互易性，剩下的一个用行和。
    .statement-hard = 这些平面面片围成一个封闭的房间。矩阵的第 i 行是面片 i 到各面片的形状因子。请补全矩阵。
    .row-hard = 补全第 **{$i}** 行。
exercise-gathering = 收集两遍
    .paper = 写出每一遍之后各面片的 B。
    .statement =
        从 B = E 开始，按顺序把所有面片扫描两遍。

        {$solver ->
            [jacobi] 用 **Jacobi** 方法：每一遍只读取上一遍的值。
           *[other] 用 **Gauss–Seidel** 方法：每个面片都读取最新的值。
        }

        $$B_i = E_i + \rho_i \sum_j F_{"{"}ij{"}"} B_j$$
    .sweep = 求**第 {$sweep} 遍**之后各面片的 B。
    .statement-hard = 用 **Gauss–Seidel** 方法求辐射度 B。从 B = E 开始，按顺序把所有面片扫描两遍。矩阵的第 i 行是从面片 i 出发的形状因子。
    .exam = 求第二遍之后各面片的 B。
exercise-shooting = 发射三次
    .paper = 写出每次由哪个面片发射、之后各面片的 ΔB，以及最后各面片的 B。
    .statement =
        从 B = ΔB = E 开始。每次由未发射**功率** A·ΔB 最大的面片 i 把它全部发射出去。其余每个面片 j 的 B 和 ΔB 都加上：

        $$\rho_j \, F_{"{"}ji{"}"} \, \Delta B_i$$
    .shooter = 发射者
    .pick = **第 {$shot} 次**由哪个面片发射？
    .shoot = 面片 {$i} 发射。求之后各面片的 **ΔB**。
    .total = 求三次发射之后各面片的 **B**。
    .statement-hard = 用**逐步求精**法求辐射度 B，不加环境项。ΔB 是面片尚未发射的辐射度，每次由未发射功率最大的面片发射。矩阵的第 i 行是从面片 i 出发的形状因子。
    .exam = 求三次发射之后各面片的 B。
exercise-texels = 求纹素及其权重
    .statement =
        在 (s, t) = ({$s}, {$t}) 处对 8 × 8 的纹理做双线性采样。纹素 (0, 0) 在左下角，中心位于 (1/16, 1/16)。

        {$wrap ->
            [clamp] 超出边界时**钳位**到最外侧的纹素。
            [mirror] 超出边界时纹理**镜像**。
           *[repeat] 超出边界时纹理**重复**。
        }
    .find = 找出采样点周围的四个纹素中心，按**列, 行**填写环绕之后的编号。
    .weigh = 求每个纹素的**权重**。
    .find-hard = 这次采样用到哪四个纹素？按**列, 行**填写环绕之后的编号。
texels-lower-left = 左下
texels-lower-right = 右下
texels-upper-left = 左上
texels-upper-right = 右上
exercise-perspective = 带透视除法的插值
    .paper = 对每个像素，在两端之间对 s/w 和 1/w 插值，再相除得到 s。
    .statement =
        区段始于 x = {$xa}，此处 w = {$wa}，s = {$sa}；止于 x = {$xb}，此处 w = {$wb}，s = {$sb}。

        {$centre ->
            [whole] 像素 x 就在 x 处采样。
           *[half] 像素 x 在 x + 0.5 处采样。
        }
    .pixel = 像素 **{$x}**：在两端之间对 s/w 和 1/w 插值，再相除得到 s。
    .paper-hard = 对每个像素，求 s/w、1/w 和透视正确的 s。
    .pixel-hard = 像素 **{$x}**：求 s/w、1/w 和透视正确的 s。
    .exam = 求每个像素处透视正确的 s。
exercise-hyperbolic = 沿双曲线行进
    .paper = 在 x = 0 处做一次除法。此后每一步给 f 加上 $a - uc$；只要 f 越界，就把 u 移动一格，并用 cx + d 修正 f。
    .statement =
        沿一个区段，纹素编号 u 是 (ax + b)/(cx + d) 的整数部分，其中 a = {$a}，b = {$b}，c = {$c}，d = {$d}。

        只在开始时做一次除法。让余数 f 始终不小于 0，且小于 cx + d。

        $$f = ax + b - u \, (cx + d)$$
    .begin = 在 x = 0 处做一次**除法**得到纹素 u，并求余数 f。
    .step = 在 x = {$x} 处，给 f 加上 $a - uc$。只要 f 越界，就把 u 移动一格，并用 cx + d 修正 f。
    .statement-hard =
        沿一个区段，纹素编号 u 是 (ax + b)/(cx + d) 的整数部分，其中 a = {$a}，b = {$b}，c = {$c}，d = {$d}。f 是这一除法的余数，它不小于 0 且小于 cx + d。

        沿区段逐个像素计算，只在开始时做一次除法。
    .paper-hard = 求每个 x 处的 cx + d、u 和 f。
    .begin-hard = 求 x = 0 处的 cx + d、u 和 f。
    .step-hard = 求 x = {$x} 处的 cx + d、u 和 f。
    .exam = 求每个 x 处的 u 和 f。
exercise-projector = 把一点投影到幻灯片上
    .statement = 已知投影仪的矩阵 M。世界中的点 {$point} 落在幻灯片的何处？
    .multiply = 给点补上第四个数 1，再用 M 去乘，得到 (s, t, r, q)。
    .divide = **除以** q。幻灯片两个方向的坐标都从 0 到 1，且只照亮投影仪前方（q > 0）的点。
    .lit = 被照亮？
    .projection = 投影矩阵 M₂
    .view = 观察矩阵 M₁
    .whole = 矩阵 M
    .row = 行
    .statement-hard = 已知投影仪的矩阵，先 $M_1$ 后 $M_2$ 把世界坐标变换为幻灯片的齐次坐标 (s, t, r, q)。幻灯片两个方向的坐标都从 0 到 1。世界中的点 {$point} 落在何处？它是否被照亮？投影仪前方的点 q 为正。
    .multiply-hard = 求该点的 s、t 和 q。
    .divide-hard = 求它在幻灯片平面上的两个坐标，并判断它是否被照亮。
    .exam = 求它在幻灯片平面上的两个坐标（即使落在幻灯片之外），并判断它是否被照亮。
    .result-1 = 第一个坐标
    .result-2 = 第二个坐标
    .result-3 = 被照亮？
exercise-cube-map = 查立方体贴图
    .statement = 方向 (s, t, p) = {$direction} 与立方体贴图交于何处？表中给出了每个面上横向与纵向所用的分量。
    .face = 它交于哪个**面**？最大分量的绝对值 m 是多少？
    .place = 求该面上的**坐标**：各分量除以 m，再把 −1…1 映射到 0…1。
    .face-hard = 它交于哪个**面**？求它沿该面所在轴的分量的绝对值 m。
    .place-hard = 求该面上的**坐标**，坐标范围是 0 到 1。
    .exam = 写出相交的面和该面上的坐标，坐标范围是 0 到 1。

## Why a value may be wrong

slip-sign = 大小对了，符号错了。
slip-side = 光线画在了法线的另一侧。
slip-centre = 像素中心取偏了半个像素。本题中像素 (x, y) 的中心在 (x + {$centre}, y + {$centre})。
slip-not-unit = 向量没有除以它的长度。
slip-mirror-once = 求 R 时漏了系数 2。
slip-no-power = R·V 没有取 n 次方。
slip-no-lamp = 漏乘了光强。
slip-halfway = 这里用了 Blinn 的 N·H。Phong 模型用的是 R·V。
slip-light-reversed = L 取成了从光源指向表面。它应指向光源。
slip-weights = 两端（或它们的权重）用反了：越近的权重越大。
slip-farther-wins = 保留了较远的表面。z 越大越近。
slip-bucket-at-end = 这是边结束的那一行。边应放入它开始那一行的桶。
slip-horizontal = 不穿过任何扫描线的边不入桶。
slip-x-at-end = 这是边另一端的 x。
slip-slope = 这是 Δy/Δx。表中存放的是每行 x 的变化量 Δx/Δy。
slip-last-row = 这是边穿过的最后一行。ymax 是它端点的 y。
slip-not-advanced = 这一行没有加上 Δx。
slip-advanced-early = 多加了一次 Δx。新边从它自己的 x 开始。
slip-fill-rule = 区段右端的像素也被填充了。它属于相邻的多边形。
slip-vertex-twice = 共享顶点被计了两次。边在到达 ymax 那一行之前就应删除。
slip-unsplit = 两个多边形相互贯穿之处没有切开区间。
slip-from-surface = 角度是从表面量起的，应从法线量起。
slip-indices = 两个折射率用反了。
slip-no-sines = 折射率乘在了角度上，应乘在正弦上。
slip-own-weight = 这只是表面自己的系数，还要乘以父光线的权重。
slip-no-local = 漏了交点的局部项。
slip-kr-kt = 玻璃的两个系数用反了。
slip-symmetric = 把矩阵当成了对称的。面积相等时两个因子才相等。
slip-areas = 面积之比取倒了。
slip-no-rho = 到达的光没有乘以反射率 ρ。
slip-no-emission = 漏了面片自身的发光。
slip-newest = 这里读取了同一遍的新值，那是 Gauss–Seidel 方法。
slip-oldest = 这里只读取了上一遍的值，那是 Jacobi 方法。
slip-brightest = 你选的是 ΔB 最大的面片，而应按 ΔB 乘面积来选。
slip-not-spent = 发射者已全部发射完，它的 ΔB 为 0。
slip-wrong-factor = 这里用了从发射者出发的因子。应当用该面片到发射者的因子。
slip-not-added = 这只是新得到的部分，还要加上原先未发射的部分。
slip-column-row = 列与行写反了。
slip-texel-centre = 没有减去半个纹素。纹素的值位于它的中心。
slip-flipped-t = 行号是从上往下数的。t 向上增大。
slip-wrap = 所用的环绕方式与题目不同。
slip-affine = s 是在屏幕上直接插值的，没有做除法。
slip-rounded = 商被四舍五入了。纹素编号是它的整数部分。
slip-not-climbed = f 已经越界，所以 u 要移动，f 也要随之修正。
slip-no-divide = 没有除以 q。
slip-behind = q 为负，说明该点在投影仪背后。
slip-signed-major = 最大分量要按绝对值来比较。
slip-axis-sign = 对这个面来说，分量的符号取反了。
slip-not-remapped = 这个值的范围是 −1 到 1。还要除以 2，再加 0.5。
slip-shadow-reversed = 比较的方向反了，数的是挡住光的纹素。存储值不小于 d − 偏移的纹素才算通过。
slip-old-denominator = 修正 f 时用了上一个像素的 cx + d，应当用本像素的。
slip-linear-w = 先对 w 插值再取了倒数。在屏幕上线性变化的是 1/w，而不是 w。
slip-transposed = 矩阵读成了按列。面片 i 应使用第 i 行的形状因子。
slip-indices-no-ray = 两个折射率用反了，算出的正弦大于 1。光线进入光密介质时总有折射光线。
slip-uncovered = 把三角形的颜色算给了未被覆盖的采样点。
slip-lost-minus = 丢了起点坐标的负号。减去负数等于加上它的绝对值。
slip-tie = d 恰好为 0 时没有移动。d ≥ 0 时都应移动。

column-value = 值
column-bucket = 桶
column-from = η₁
column-into = η₂
column-incidence = 入射角
column-reflection = 反射角
column-refraction = 折射角
column-neighbour = 位置
column-after-sweep = 第 {$sweep} 遍 B
column-after-shot = 第 {$shot} 次 ΔB
practice-row = {$heading} {$name}
matrix-axes = F(i, j)：i 为行号，j 为列号
label-slab = 进入 {$axis} 方向两平面之间的 t
    .exit = 离开 {$axis} 方向两平面之间的 t
label-in-interval = 区间 {$interval}：{$quantity}
label-shooter = 第 {$shot} 次的发射者
label-of-side = {$side}边界的 {$quantity}
label-after-transform = 第 {$number} 次变换后的顶点
label-at-step = k = {$k} 时的 {$quantity}
exercise-bresenham = 画一条直线
    .statement = 用 Bresenham 算法画出端点为 {$points} 的直线。它沿较长的轴走 a 个像素，沿另一个轴走 b 个。
    .begin = d 的初值是 2b − a。
    .walk = 每一步给 d 加 2b。若原来 d ≥ 0，还要沿较短的轴走一步，并减去 2a。
    .statement-hard =
        用 Bresenham 算法，从第一个端点起画出端点为 {$points} 的直线。两个像素一样近时，取靠近终点的那个。

        判别量 d 是直线越过下一对候选像素中点的距离，乘以直线沿较长轴长度的两倍。
    .statement-exam = 用 Bresenham 算法，从第一个端点起画出端点为 {$points} 的直线。两个像素一样近时，取靠近终点的那个。
    .begin-hard = 求 d 的初值。
    .walk-hard = 求其后的每个像素及该处的 d。
    .exam = 补全它经过的各个像素。
exercise-clipping = 裁剪一条直线
    .statement = 用梁友栋–Barsky 算法，把端点为 {$points} 的直线裁剪到从 (0, 0) 到 {$corner} 的窗口。
    .rates = 对左、右、下、上四条边界，p 依次是 −Δx、Δx、−Δy、Δy。q 是第一个端点在该边界内侧的距离，在外侧时为负。
    .quotients = 直线在 t = q/p 处穿过各边界。求这四个值。
    .ends = 直线从 p < 0 的边界进入窗口，所以 t0 取这些边界的 q/p 与 0 中的最大者；t1 取其余边界的 q/p 与 1 中的最小者。再按 (x, y) 写出可见部分的两个端点。
    .statement-exam = 把端点为 {$points} 的直线段裁剪到从 (0, 0) 到 {$corner} 的窗口。
    .rates-hard = 点 P(t) 从第一个端点（t = 0）走到第二个端点（t = 1）。它在某条边界内侧的条件写作 p·t ≤ q，其中 q 是沿 x 或 y 的有向距离。求各边界的 p 和 q。
    .quotients-hard = 直线在 t 为多少时穿过各边界？
    .ends-hard = 保留的部分从 t0 到 t1。求 t0、t1，并按 (x, y) 写出它的两个端点。
    .exam = 按直线段原来的方向，以 (x, y) 写出保留部分的两个端点。
    .result-1 = 起点
    .result-2 = 终点
exercise-transforms = 跟踪一个顶点
    .statement = 顶点 {$point} 依次经过这些变换。正角表示绕原点逆时针旋转；错切 k 表示给 x 加上 k·y。
    .follow = 按 (x, y) 写出每次变换后它的位置。
    .exam = 最后一次变换之后它在何处？按 (x, y) 填写。
    .result-1 = 顶点
exercise-casteljau = 求曲线上的一点
    .statement = Bézier 曲线的控制点是 {$points}。用 de Casteljau 算法求 t = {$t} 处的点。
    .level = 第 {$level} 层：在上一层的每对相邻点之间，取比例 t 处的点。按 (x, y) 填写。
    .statement-exam = Bézier 曲线的控制点是 {$points}。求 t = {$t} 处的点。
    .level-hard = 求第 {$level} 层的各点，按 (x, y) 填写。
    .exam = 按 (x, y) 写出该点。
    .result-1 = 曲线上的点
exercise-weights = 求三个顶点的权重
    .statement = 三角形的顶点是 {$corners}。{$conventions}点 P 是像素 {$pixel} 的中心。
    .functions = P 与顶点 Pi 的对边构成一个三角形，Ei 是其面积的两倍。若 P 与 Pi 在该边的两侧，则为负。
    .divide = 把每一个除以它们的和。
    .divide-hard = 求 P 的重心坐标，λi 是顶点 Pi 的权重。
    .exam = 求 P 的重心坐标，λi 是顶点 Pi 的权重。
exercise-coverage = 给一个像素反走样
    .statement = 三角形的顶点是 {$corners}。{$conventions}像素 {$pixel} 等分为 {$across} × {$across} 个小方格，每格中心有一个采样点。
    .count = 三角形覆盖其中几个采样点？
    .average = 三角形的线性颜色是 {$color}，背景是 0。这个像素的颜色是多少？
    .covered = 覆盖的采样点数
    .mean = 颜色
    .exam = 三角形的线性颜色是 {$color}，背景是 0，各采样点的权重相同。这个像素的线性颜色是多少？
exercise-shadow-look-up = 给阴影滤波
    .statement = 某点到光源的深度 d = {$depth}，偏移为 {$bias}。表中是阴影图在它周围的纹素。
    .compare = 若 d − 偏移不大于纹素的存储值，光就能通过。S 是这样的纹素所占的比例。
    .tested = d − 偏移
    .lit = 通过的纹素数
    .statement-hard = 某点到光源的深度 d = {$depth}，偏移为 {$bias}。表中是阴影图在它周围的纹素。采用等权重的百分比渐近滤波（PCF），深度相等时算作照亮。
    .compare-hard = 求参与比较的深度、通过的纹素数，以及到达该点的光所占的比例 S。
    .exam = 求到达该点的光所占的比例 S。
exercise-tilt = 扰动一个法向
    .statement = 某点处 T = {$t}，B = {$b}，N = (0, 0, 1)，法向贴图的值是 {$texel}。光源方向 L = {$light}。
    .work = 把纹素乘 2 再减 1，得到 (x, y, z)。将 xT + yB + zN 单位化，就是新的法向 N′。再求 N′·L。
    .statement-hard = 某点处 T = {$t}，B = {$b}，N = (0, 0, 1)，法向贴图的值是 {$texel}，三个通道依次表示沿 T、B、N 的 −1 到 1 之间的分量。光源方向 L = {$light}。
    .work-hard = 求纹素所表示的向量 (x, y, z)、新的单位法向 N′ 和 N′·L。
    .exam = 设 N′ 是贴图给出的单位法向，求 N′·L。
exercise-slabs = 测试一个包围盒
    .statement = 光线从原点出发，方向是单位向量 {$direction} / {$length}。包围盒从 {$min} 到 {$max}。
    .each = 对光线有分量的每个轴，求它到达两个面时的 t，小的在前。
    .all = 光线在最晚的进入时刻进入包围盒，在最早的离开时刻离开。若离开早于进入，则不相交。
    .each-hard = 对光线有分量的每个轴，求它进入和离开该轴两个面之间区域时的 t。
    .all-hard = 按 slab 方法，光线进入和离开包围盒的 t 各是多少？即使结果表明不相交，也请写出这两个值。
    .exam = 按 slab 方法，光线进入和离开包围盒的 t 各是多少？即使结果表明不相交，也请写出这两个值。
slip-not-doubled = b 要乘 2，这样与中点比较时就不出现半数。
slip-side-sign = 符号反了：边界的内侧满足 p·t ≤ q。
slip-clockwise = 旋转方向反了。正向转 90° 把 (x, y) 变为 (−y, x)。
slip-after-gamma = 这是伽马编码后的平均。应当对线性颜色取平均。
slip-no-bias = 这是直接用 d 比较的结果。应先减去偏移。
slip-shadow-share = 这是被挡住的比例。S 是受光的比例。
slip-flipped-green = 绿色的方向反了：大于 ½ 时法向偏向 B。
slip-slab-order = 这是光线离开的时刻。进入时刻是较小的 t。
