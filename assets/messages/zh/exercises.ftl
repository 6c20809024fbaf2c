## Each exercise's title, statement and prompts. All but the titles and the labels are Markdown.
## The hard and exam levels use a message's `-hard` twin if it has one, which names no formula or step.

statement-conventions = {$way ->
        [up] $y$ 轴向上，
       *[down] $y$ 轴向下，
    }{$centre ->
        [whole] 像素 $(x, y)$ 的中心就是点 $(x, y)$。
       *[half] 像素 $(x, y)$ 的中心位于 $(x + 0.5, y + 0.5)$。
    }
statement-fill-rule = {$way ->
        [up] 恰好位于左边界或下边界的点算在内部，位于右边界或上边界的点不算。
       *[down] 恰好位于左边界或上边界的点算在内部，位于右边界或下边界的点不算。
    }

exercise-phong = 用 Phong 模型计算光强
    .statement =
        表面上一点的法向量为 $N = (0, 0, 1)$，指向光源的单位向量为 $L = {$light}$，指向视点的单位向量为 $V = {$eye}$。

        材质参数为 $k_a = {$ka}$，$k_d = {$kd}$，$k_s = {$ks}$，$n = {$n}$。环境光的光强为 $I_a = {$ia}$，光源的光强为 $I_l = {$il}$。

        $$I = k_a I_a + I_l k_d (N \cdot L) + I_l k_s (R \cdot V)^n$$
    .unit = 把两个方向向量单位化，求**单位向量** $L$ 和 $V$。
    .mirror = 先求点积 $N \cdot L$，再求**反射向量** $R = 2 (N \cdot L) N - L$ 的三个分量。
    .terms = 先求 $R \cdot V$，再求公式中的**三项**。每一项都要乘以相应的光强 $I_a$ 或 $I_l$。
    .sum = 把三项相加，求光强 $I$。
    .statement-hard =
        表面上一点的法向量为 $N = (0, 0, 1)$。从该点看，光源的方向为 $l = {$light}$，视点的方向为 $v = {$eye}$。

        材质参数为 $k_a = {$ka}$，$k_d = {$kd}$，$k_s = {$ks}$，$n = {$n}$。环境光的光强为 $I_a = {$ia}$，光源的光强为 $I_l = {$il}$。

        采用 Phong 光照模型（不用半角向量），不计光的衰减。
    .mirror-hard = 求 $N \cdot L$ 和单位反射向量 $R$。
    .terms-hard = 求 $R \cdot V$，以及光强的环境光项、漫反射项和镜面反射项。
    .unit-hard = 求指向光源的单位向量 $L$ 和指向视点的单位向量 $V$。
    .sum-hard = 求到达视点的光强 $I$。
    .exam = 求到达视点的光强 $I$。
exercise-gouraud = 用 Gouraud 方法插值光强
    .statement =
        三角形的顶点为 {$vertices}，三个顶点的光强依次为 {$first}、{$second}、{$third}。用 Gouraud 明暗处理计算第 {$y} 行像素的光强。

        {$conventions}
    .cross = 过第 {$y} 行像素中心的扫描线与左、右两条边分别交于点 $D$ 和点 $E$。求这两个交点的 $x$ 坐标。
    .edges = 沿**两条边**作线性插值，求两个交点的光强 $I_D$ 和 $I_E$。
    .span = 沿**扫描线**在 $I_D$ 与 $I_E$ 之间作线性插值，求表中各像素中心的光强。
    .edges-hard = 求两个交点的光强 $I_D$ 和 $I_E$。
    .span-hard = 求表中各像素的光强。
    .exam = 求表中各像素的光强。
exercise-zbuffer = 填写深度缓冲
    .paper = 依次写出每个矩形绘制之后，它覆盖的各像素在深度缓冲中的值，其余格子留空。
    .statement =
        用深度缓冲（Z 缓冲）算法依次绘制下列平面矩形。顶点坐标为 $(x, y, z)$，**z 越大离视点越近**。

        {$vertices}

        {$conventions}{$fill}
    .draw = 绘制矩形 **{$polygon}**，写出绘制后它覆盖的各像素在深度缓冲中的值。
    .before = 本步之前的深度缓冲
exercise-edge-table = 建立边表
    .paper = 写出每条边所在的桶及其结点的三个值。不放入边表的边画一横线。
    .statement =
        多边形的顶点为 {$vertices}，试建立它的边表。

        每条边的结点存放三个值：边与它的第一条扫描线的交点横坐标 $x$，相邻扫描线之间 $x$ 的增量 $Δx$，以及边的最大纵坐标 ${"y_{\\max}"}$。

        {$conventions}{$fill}
    .sort = 每条边放入与它相交的第一条扫描线所对应的**桶**。写出各边的桶号，不与扫描线相交的边填“-”。
    .fill = 填写**桶 {$y}** 中各条边的结点。符号 $\wedge$ 表示链表结束。
    .sort-hard = 写出各边所在的**桶**号，不放入边表的边填“-”。
exercise-active-edges = 用活化边表填充多边形
    .paper = 对每一行，按 $x$ 递增的顺序写出活化边，再写出被填充像素的 $x$ 坐标。
    .statement =
        多边形的顶点为 {$vertices}，试用扫描线算法逐行填充。边表已经给出，其中 $\wedge$ 表示链表结束。

        {$conventions}{$fill}
    .row = {$level ->
        [hard] 按 $x$ 递增的顺序写出**第 {$y} 行**的活化边表，再点选或输入被填充的像素。
       *[easy] 求各活化边与**第 {$y} 行**扫描线交点的 $x$ 坐标，再点选或输入被填充的像素。
    }
    .exam = 写出每一行被填充像素的 $x$ 坐标，格式如 2–4, 7。
exercise-intervals = 把扫描线划分为区间
    .paper = 每遇到一条边，或有另一个矩形穿到最前面，就开始一个新的区间。从左到右写出各区间的像素、覆盖它的多边形个数和可见的多边形。
    .statement =
        第 {$y} 行从 $x = 0$ 起共有 {$width} 个像素，其扫描线穿过下列平面矩形。顶点坐标为 $(x, y, z)$，**z 越大离视点越近**。

        {$vertices}

        {$conventions}{$fill}
    .cut = 把第 {$y} 行划分为区间：每遇到一条边，或有另一个矩形穿到最前面，就开始一个新的区间。从左到右写出各区间的**像素**，格式如 0–3。没有矩形覆盖的区间也要列出，这样的区间也可以填“-”。
    .name = 写出覆盖各区间的多边形个数，以及其中**可见**的多边形。没有多边形覆盖时，填 0 和背景。
    .exam = 每遇到一条边，或有另一个矩形穿到最前面，就开始一个新的区间。从左到右写出各区间的像素（格式如 0–3）和可见的对象。没有矩形覆盖的区间也要列出。
exercise-refraction = 求反射光线与折射光线
    .paper = 写出每个交点处的反射角和折射角，没有折射光线时画一横线。
    .statement =
        光线从空气射向折射率为 {$ior} 的玻璃。角度都从法线量起，以度为单位。

        入射角 $θ_i$ 与折射角 $θ_t$ 满足折射定律（Snell 定律）：

        $$n_1 \sin θ_i = n_2 \sin θ_t$$
    .aim = 求**交点 {$hit}** 处的反射角和折射角。可以输入角度，也可以在图中点出光线的方向。没有折射光线时填“-”。
    .hit = 交点 {$hit}
    .statement-hard = 光线从空气射向折射率为 {$ior} 的玻璃棱镜。角度都从法线量起，以度为单位。
exercise-ray-tree = 建立光线树并计算光强
    .paper = 写出每条光线的权重和它返回的光强。
    .statement =
        从视点发出光线 E。光线与**玻璃**相交时，产生反射光线 R（$k_r = {$kr}$）和透射光线 T（$k_t = {$kt}$）；{$mirrors ->
            [0] 与漫反射的地面相交时不再产生光线。
           *[other] 与**镜面**相交时只产生反射光线（$k_r = {$mirror}$）；与漫反射的地面相交时不再产生光线。
        }不与物体相交的光线返回背景光强 {$sky}。

        光线树至多有 {$depth} 层。光线的**权重**是它的光强计入像素的比例。各交点的局部光照 ${"I_{\\text{local}}"}$ 见表。

        $$I = {"I_{\\text{local}}"} + k_r I_r + k_t I_t$$
    .grow = {$kind ->
        [first] 光线 E 是树的第 1 层，权重为 1。它的交点处产生几条光线？
        [last] 用父光线的权重乘以 $k_r$ 或 $k_t$，求第 {$level} 层各光线的**权重**。
       *[between] 用父光线的权重乘以 $k_r$ 或 $k_t$，求第 {$level} 层各光线的**权重**，再求下一层的光线数。
    }
    .count = 第 {$level} 层的光线数
    .sum = 求第 {$level} 层各光线**返回**的光强：把每条子光线返回的光强乘以 $k_r$ 或 $k_t$，再与局部光照相加。
    .statement-hard =
        用 Whitted 模型对场景作光线跟踪。**玻璃**的 $k_r = {$kr}$，$k_t = {$kt}$；{$mirrors ->
            [0] 地面只有漫反射。
           *[other] **镜面**的 $k_r = {$mirror}$；地面只有漫反射。
        }背景光强为 {$sky}，各交点的局部光照见表。

        E 是从视点发出的光线，其余光线按路径命名，R 表示反射，T 表示透射。

        光线的权重是它的光强计入像素的比例。E 位于第 1 层，权重为 1。光线树至多有 {$depth} 层，权重小于 {$least} 的光线不再跟踪。
    .grow-hard = {$kind ->
        [first] 光线 E 的交点处产生几条光线？
        [last] 求第 {$level} 层各光线的**权重**。
       *[between] 求第 {$level} 层各光线的**权重**，以及下一层的光线数。
    }
    .sum-hard = 求第 {$level} 层各光线**返回**的光强。
    .exam = 求该像素的光强。
    .result-1 = 像素的光强
exercise-form-factors = 补全形状因子矩阵
    .paper = 求矩阵中每个空格的形状因子。
    .statement =
        若干平面面片围成一个封闭的房间，面片 $i$ 的面积为 $A_i$。形状因子 ${"F_{ij}"}$ 是离开面片 $i$ 的光能中到达面片 $j$ 的比例。试补全形状因子矩阵。

        房间是封闭的，所以矩阵每行之和为 1。形状因子还满足**互易关系**：

        $$A_i {"F_{ij}"} = A_j {"F_{ji}"}$$
    .row = {$laws ->
        [sum] 利用每行之和为 1，补全**面片 {$i}** 所在的行。
        [reciprocity] 利用互易关系，补全**面片 {$i}** 所在的行。
       *[both] 补全**面片 {$i}** 所在的行。${"F_{ji}"}$ 已知的用互易关系求，剩下的一个利用每行之和为 1 求。
    }
    .statement-hard = 若干平面面片围成一个封闭的房间，面片 $i$ 的面积为 $A_i$。矩阵的 $i$ 行 $j$ 列是面片 $i$ 到面片 $j$ 的形状因子。试补全矩阵。
    .row-hard = 补全**面片 {$i}** 所在的行。
exercise-gathering = 用收集法迭代求辐射度
    .paper = 写出每轮迭代后各面片的辐射度 $B$。
    .statement =
        房间中各面片的反射率为 $ρ$，自发光为 $E$。取辐射度的初值 $B = E$，按面片编号的顺序，用辐射度方程迭代两轮：

        $$B_i = E_i + ρ_i \sum_j {"F_{ij}"} B_j$$

        {$solver ->
            [jacobi] 采用 **Jacobi** 迭代，即所有的 $B_j$ 都取上一轮的值。
           *[other] 采用 **Gauss–Seidel** 迭代，即每个 $B_j$ 都取最新的值。
        }
    .sweep = 求**第 {$sweep} 轮**迭代后各面片的辐射度 $B$。
    .statement-hard =
        房间中各面片的反射率为 $ρ$，自发光为 $E$。矩阵的 $i$ 行是从面片 $i$ 出发的形状因子。

        用 **Gauss–Seidel** 迭代求辐射度 $B$。取初值 $B = E$，按面片编号的顺序迭代两轮。
    .exam = 求第 2 轮迭代后各面片的辐射度 $B$。
exercise-shooting = 用逐步求精法求辐射度
    .paper = 写出每次由哪个面片发射、发射后各面片的 $ΔB$，以及最后各面片的 $B$。
    .statement =
        房间中各面片的面积为 $A$，反射率为 $ρ$，自发光为 $E$。辐射度 $B$ 和未发射辐射度 $ΔB$ 的初值都是 $E$。

        共发射三次。每次由**未发射功率** $A_i \, ΔB_i$ 最大的面片 $i$ 把这些能量全部发射出去，其余各面片 $j$ 的 $B$ 和 $ΔB$ 都增加

        $$ρ_j \, {"F_{ji}"} \, ΔB_i$$
    .shooter = 发射面片
    .shot = 第 {$shot} 次
    .pick = **第 {$shot} 次**由哪个面片发射？
    .shoot = 面片 {$i} 发射。求发射后各面片的**未发射辐射度** $ΔB$。
    .total = 求三次发射后各面片的**辐射度** $B$。
    .statement-hard =
        房间中各面片的面积为 $A$，反射率为 $ρ$，自发光为 $E$。矩阵的 $i$ 行是从面片 $i$ 出发的形状因子。

        用**逐步求精法**求辐射度 $B$，不加环境项。$ΔB$ 是面片的未发射辐射度，每次由未发射功率最大的面片发射。
    .exam = 求三次发射后各面片的辐射度 $B$。
exercise-texels = 求双线性滤波的纹素与权重
    .statement =
        用双线性滤波在 $(s, t) = ({$s}, {$t})$ 处对 $8 \times 8$ 的纹理采样。纹素 $(0, 0)$ 在左下角，其中心位于 $(1/16, 1/16)$。

        {$wrap ->
            [clamp] 环绕方式为**截断**，即超出边界时取最外侧的纹素。
            [mirror] 环绕方式为**镜像**，即纹理每越过一次边界就翻转一次。
           *[repeat] 环绕方式为**重复**，即纹理在边界之外平铺。
        }
    .find = 找出中心围住采样点的四个纹素，按**列, 行**的格式写出它们环绕后的编号。
    .weigh = 求各纹素在滤波结果中的**权重**。
    .find-hard = 这次采样用到哪四个纹素？按**列, 行**的格式写出它们环绕后的编号。
texels-lower-left = T₀₀（左下）
texels-lower-right = T₁₀（右下）
texels-upper-left = T₀₁（左上）
texels-upper-right = T₁₁（右上）
exercise-perspective = 透视校正插值计算
    .paper = 对每个像素，在区段两端之间对 $s/w$ 和 $1/w$ 作线性插值，再用前者除以后者求 $s$。
    .statement =
        扫描线上一个区段的起点为 $x = {$xa}$，该处的深度 $w = {$wa}$，纹理坐标 $s = {$sa}$；终点为 $x = {$xb}$，该处 $w = {$wb}$，$s = {$sb}$。

        {$centre ->
            [whole] 像素 $x$ 在其中心采样，中心的坐标就是 $x$。
           *[half] 像素 $x$ 在其中心 $x + 0.5$ 处采样。
        }
    .pixel = 对**像素 {$x}**，在区段两端之间对 $s/w$ 和 $1/w$ 作线性插值，再用前者除以后者求 $s$。
    .paper-hard = 求每个像素的 $s/w$、$1/w$ 和透视校正后的 $s$。
    .pixel-hard = 求**像素 {$x}** 的 $s/w$、$1/w$ 和透视校正后的 $s$。
    .exam = 求每个像素透视校正后的 $s$。
exercise-hyperbolic = 双曲线插值的增量计算
    .paper = 在 $x = 0$ 处做一次除法，求 $u$ 和 $f$。此后每一步先给 $f$ 加上 $a - uc$。若 $f$ 过大，则 $u$ 加 1，$f$ 减去 $cx + d$；若 $f$ 为负，则反过来调整。重复调整，直到 $f$ 回到范围内。
    .statement =
        在一个区段上，像素 $x$ 对应的纹素编号 $u$ 是 $(ax + b)/(cx + d)$ 的整数部分，其中 $a = {$a}$，$b = {$b}$，$c = {$c}$，$d = {$d}$。

        要求只做一次除法就求出各像素的 $u$。为此记录余数 $f$，并使它始终满足 $0 \le f < cx + d$。

        $$f = ax + b - u \, (cx + d)$$
    .begin = 在 $x = 0$ 处，先求分母 $cx + d$，再做**除法**，求纹素编号 $u$ 和余数 $f$。
    .step = 前进到 $x = {$x}$，给 $f$ 加上 $a - uc$。若 $f$ 过大，则 $u$ 加 1，$f$ 减去 $cx + d$；若 $f$ 为负，则反过来调整。重复调整，直到 $f$ 回到范围内。
    .statement-hard =
        在一个区段上，像素 $x$ 对应的纹素编号 $u$ 是 $(ax + b)/(cx + d)$ 的整数部分，其中 $a = {$a}$，$b = {$b}$，$c = {$c}$，$d = {$d}$。这个除法的余数记为 $f$，$0 \le f < cx + d$。

        沿区段逐个像素计算，只允许在第一个像素处做除法。
    .paper-hard = 求每个 $x$ 处的 $cx + d$、$u$ 和 $f$。
    .begin-hard = 求 $x = 0$ 处的 $cx + d$、$u$ 和 $f$。
    .step-hard = 求 $x = {$x}$ 处的 $cx + d$、$u$ 和 $f$。
    .exam = 求每个 $x$ 处的 $u$ 和 $f$。
exercise-projector = 求投影纹理坐标
    .statement = 投影仪把一幅纹理像幻灯片那样投射到场景中，矩阵 $M$ 把世界坐标变换为齐次纹理坐标 $(s, t, r, q)$。求点 ${$point}$ 的纹理坐标，并判断它是否被投影仪照亮。
    .multiply = 把该点写成齐次坐标（第四个分量为 1），再左乘 $M$。第 1、2、4 行分别给出 $s$、$t$、$q$，不必求 $r$。
    .divide = 把 $s$ 和 $t$ 分别**除以** $q$。若两个结果都在 0 与 1 之间，且该点位于投影仪前方（$q > 0$），它就被照亮。
    .lit = 是否被照亮
    .projection = 投影矩阵 M₂
    .view = 观察矩阵 M₁
    .whole = 矩阵 M
    .row = 第 {$row} 行
    .statement-hard =
        投影仪把一幅纹理像幻灯片那样投射到场景中。世界坐标先后经过观察矩阵 $M_1$ 和投影矩阵 $M_2$，变换为齐次纹理坐标 $(s, t, r, q)$。纹理在两个方向上的范围都是 0 到 1，投影仪前方的点 $q$ 为正。

        求点 ${$point}$ 的纹理坐标，并判断它是否被投影仪照亮。
    .multiply-hard = 求该点的齐次纹理坐标 $s$、$t$ 和 $q$。
    .divide-hard = 求该点在纹理平面上的两个坐标，并判断它是否被照亮。
    .exam = 求该点在纹理平面上的两个坐标（即使落在纹理之外），并判断它是否被照亮。
    .result-1 = 横坐标
    .result-2 = 纵坐标
    .result-3 = 是否被照亮
exercise-cube-map = 查找立方体贴图
    .statement = 用方向向量 $(s, t, p) = {$direction}$ 查找立方体贴图，求该方向与立方体的交点。表中给出了每个面的横向和纵向各对应哪个分量。
    .face = 绝对值最大的分量决定相交的**面**。写出这个面，以及该分量的绝对值 $m$。
    .place = 求交点在该面上的两个**坐标**：把表中的两个分量分别除以 $m$，再从 $[-1, 1]$ 映射到 $[0, 1]$。
    .face-hard = 该方向与哪个**面**相交？再写出它沿该面法向的分量的绝对值 $m$。
    .place-hard = 求交点在该面上的两个**坐标**，其范围都是 0 到 1。
    .exam = 写出相交的面，以及交点在该面上的两个坐标，其范围都是 0 到 1。
exercise-bresenham = 用 Bresenham 算法画直线
    .statement = 用 Bresenham 算法画出从 ${$start}$ 到 ${$end}$ 的直线段。它在 $x$、$y$ 方向上的增量分别记为 $Δx$ 和 $Δy$。每一步 $k$ 都由**判别式** $d$ 的符号决定下一个像素。
    .begin = 求判别式的初值 $d = 2Δy - Δx$。
    .walk = 每一步 $x$ 加 1。若 $d < 0$，则 $y$ 不变，$d$ 加上 $2Δy$；否则 $y$ 加 1，$d$ 加上 $2Δy - 2Δx$。试填完此表。
    .statement-hard =
        用 Bresenham 算法画出从 ${$start}$ 到 ${$end}$ 的直线段。直线恰好经过两个候选像素的中点时，取对角方向的像素。

        判别式 $d$ 取下一对候选像素的中点到直线的有向距离（沿次方向度量，偏向对角像素一侧为正），再乘以直线在主方向上跨度的两倍。
    .statement-exam = 用 Bresenham 算法画出从 ${$start}$ 到 ${$end}$ 的直线段。直线恰好经过两个候选像素的中点时，取对角方向的像素。
    .begin-hard = 求判别式 $d$ 的初值。
    .walk-hard = 求其余各像素，以及每个像素处的 $d$。
    .exam = 补全直线经过的各个像素。
exercise-clipping = 用梁友栋–Barsky 算法裁剪直线
    .statement = 用梁友栋–Barsky 算法裁剪从 $P_1 = {$start}$ 到 $P_2 = {$end}$ 的直线段。窗口的左下角为 $(0, 0)$，右上角为 ${$corner}$。线段上的点记为 $P(t)$，$t = 0$ 对应 $P_1$，$t = 1$ 对应 $P_2$。
    .rates = 求各边界的 $p$ 和 $q$。左、右、下、上四条边界的 $p$ 依次为 $-Δx$、$Δx$、$-Δy$、$Δy$。$q$ 是 $P_1$ 到该边界的距离，$P_1$ 在边界外侧时取负值。
    .quotients = 直线与各边界交点的参数为 $t = q/p$，求这四个值。
    .ends = 直线从 $p < 0$ 的边界进入窗口，所以 $t_0$ 取这些边界的 $q/p$ 与 0 中的最大值；$t_1$ 取其余边界的 $q/p$ 与 1 中的最小值。求 $t_0$、$t_1$，再按 $(x, y)$ 写出可见部分的两个端点。
    .statement-exam = 裁剪从 $P_1 = {$start}$ 到 $P_2 = {$end}$ 的直线段。窗口的左下角为 $(0, 0)$，右上角为 ${$corner}$。
    .rates-hard = $P(t)$ 位于某条边界内侧的条件可写成 $p \, t \le q$，其中 $q$ 是沿 $x$ 或 $y$ 方向的有向距离。求各边界的 $p$ 和 $q$。
    .quotients-hard = 求直线与各边界交点的参数 $t$。
    .ends-hard = 可见部分的参数范围是 $t_0$ 到 $t_1$。求这两个值，并按 $(x, y)$ 写出两个端点。
    .exam = 按 $(x, y)$ 写出可见部分的两个端点，靠近 $P_1$ 的是起点。
    .result-1 = 可见部分的起点
    .result-2 = 可见部分的终点
exercise-transforms = 对顶点作复合变换
    .statement = 三角形的一个顶点为 ${$point}$，对它依次作表中的变换。旋转和缩放都以原点为中心，逆时针旋转的角度为正。
    .statement-hard = 三角形的一个顶点为 ${$point}$，对它依次作表中的变换。旋转和缩放都以原点为中心，逆时针旋转的角度为正。系数为 $k$ 的错切把 $(x, y)$ 变为 $(x + ky, y)$。
    .follow = 按 $(x, y)$ 写出每次变换后该顶点的坐标。
    .exam = 按 $(x, y)$ 写出全部变换完成后该顶点的坐标。
    .result-1 = 最终坐标
exercise-casteljau = 求 Bézier 曲线上的点
    .statement = Bézier 曲线的控制点为 {$points}。用 de Casteljau 算法求曲线上 $t = {$t}$ 处的点。控制点记为第 0 层。
    .level = 求**第 {$level} 层**的各点，按 $(x, y)$ 填写。对上一层每两个相邻的点作线性插值，前一点的权重为 $1 - t$，后一点的权重为 $t$。
    .statement-exam = Bézier 曲线的控制点为 {$points}。求曲线上 $t = {$t}$ 处的点。
    .level-hard = 求**第 {$level} 层**的各点，按 $(x, y)$ 填写。
    .exam = 按 $(x, y)$ 写出该点。
    .result-1 = 曲线上的点
exercise-weights = 求重心坐标
    .statement =
        三角形的顶点为 {$vertices}，点 $P$ 是像素 ${$pixel}$ 的中心。求 $P$ 的重心坐标。

        {$conventions}
    .functions = 求三个**边函数**在 $P$ 点的值。$E_i$ 是 $P$ 与顶点 $P_i$ 的对边所成三角形面积的两倍；若这条边所在的直线把 $P$ 与 $P_i$ 隔开，则取负值。
    .divide = 把每个 $E_i$ 除以三者之和，求**重心坐标** $λ_i$。
    .divide-hard = 求 $P$ 的重心坐标，其中 $λ_i$ 是顶点 $P_i$ 的权重。
    .exam = 写出三个重心坐标，其中 $λ_i$ 是顶点 $P_i$ 的权重。
exercise-coverage = 用超采样对像素反走样
    .statement =
        三角形的顶点为 {$vertices}。把像素 ${$pixel}$ 等分为 ${$across} \times {$across}$ 个子像素，在每个子像素的中心取一个采样点。

        {$conventions}{$fill}
    .count = 像素 ${$pixel}$ 中有几个采样点被三角形覆盖？
    .average = 三角形的线性颜色值为 {$color}，背景为 0。对各采样点取平均，求该像素的线性颜色值。
    .average-hard = 三角形的线性颜色值为 {$color}，背景为 0，各采样点的权重相同。求该像素的线性颜色值。
    .covered = 被覆盖的采样点数
    .mean = 像素的颜色值
    .exam = 三角形的线性颜色值为 {$color}，背景为 0，各采样点的权重相同。求该像素的线性颜色值。
exercise-shadow-look-up = 阴影图的查找与滤波
    .statement = 某点到光源的深度为 $d = {$depth}$，深度偏移为 {$bias}。表中是阴影图在该点周围各纹素中存储的深度。
    .compare = 先从 $d$ 中减去偏移。所得的值不大于某纹素存储的深度时，该纹素通过测试。求通过测试的纹素数，再除以纹素总数，得到受光比例 $S$。
    .tested = 偏移后的深度
    .lit = 通过测试的纹素数
    .statement-hard =
        某点到光源的深度为 $d = {$depth}$，深度偏移为 {$bias}。表中是阴影图在该点周围各纹素中存储的深度。

        采用等权重的百分比渐近滤波（PCF），深度相等时算作受光。
    .compare-hard = 求用来与阴影图比较的深度、通过测试的纹素数，以及到达该点的光所占的比例 $S$。
    .exam = 求到达该点的光所占的比例 $S$。
exercise-tilt = 用法线贴图扰动法向量
    .statement = 法线贴图在表面上某点的颜色为 $c = {$texel}$。该点的切向量 $T = {$t}$，副切向量 $B = {$b}$，法向量 $N = (0, 0, 1)$。指向光源的单位向量为 $L = {$light}$。
    .work = 先由 $n = 2c - 1$ 求**切线空间**中的法向量，再把 $n_x T + n_y B + n_z N$ 单位化，得到新的法向量 $N'$，最后求 $N' \cdot L$。
    .statement-hard = 法线贴图在表面上某点的颜色为 $c = {$texel}$，三个通道依次表示沿 $T$、$B$、$N$ 的分量，分量的范围是 −1 到 1。该点的切向量 $T = {$t}$，副切向量 $B = {$b}$，法向量 $N = (0, 0, 1)$。指向光源的单位向量为 $L = {$light}$。
    .work-hard = 求该颜色表示的切线空间法向量 $n$、世界空间中新的单位法向量 $N'$，以及 $N' \cdot L$。
    .exam = 设 $N'$ 是法线贴图给出的单位法向量，求 $N' \cdot L$。
exercise-slabs = 光线与包围盒求交
    .statement = 光线从原点出发，沿向量 $v = {$direction}$ 的方向前进，$v$ 的长度为 {$length}。轴对齐包围盒的两个对角顶点为 ${$min}$ 和 ${$max}$。参数 $t$ 是沿光线的**距离**，两个相对的面所在平面之间的区域称为**平板**。
    .each = 把 $v$ 单位化得到方向 $D$，光线上的点就是 $tD$。对表中的每个轴，求光线到达两个面时的 $t$，较小的是进入平板时的值。
    .all = 各进入值中的最大者是光线进入包围盒时的 $t$，各离开值中的最小者是离开时的 $t$。求这两个值。若离开早于进入，则光线与包围盒不相交。
    .each-hard = 对表中的每个轴，求光线进入和离开该平板时的 $t$。
    .all-hard = 用平板测试求光线进入和离开包围盒时的 $t$。即使结果表明不相交，也要写出这两个值。
    .exam = 用平板测试求光线进入和离开包围盒时的 $t$。即使结果表明不相交，也要写出这两个值。
exercise-path-tracing = 跟踪一条路径并估计像素值
    .statement = 一条路径从视点出发，路径权重 $\beta = 1$，依次与四个漫反射表面相交。表中给出各表面的反射率 $\rho$ 和自发光辐射亮度 $L_e$。方向按余弦加权采样，不对光源采样，路径在第四个交点处终止。该像素另有三条路径，辐射亮度分别为 {$a}、{$b} 和 {$c}。
    .statement-hard = 一条路径从视点出发，依次与四个不发光的漫反射表面相交。表中给出各表面的反射率 $\rho$，以及阴影测试线求得的直接光照 $D$（辐照度除以 $\pi$）。方向按余弦加权采样。从第三次反射起进行俄罗斯轮盘赌，存活概率取反射后的路径权重；该路径存活了一次，随后终止。该像素另有三条路径，辐射亮度分别为 {$a}、{$b} 和 {$c}。
    .throughputs = 求路径到达各交点时的路径权重 $\beta$。每反射一次，$\beta$ 就乘以路径所离开的表面的反射率。
    .throughputs-hard = 求路径到达各交点时的路径权重 $\beta$，以及第三次反射后的存活概率 $p$。
    .contributions = 每个交点的贡献等于到达时的路径权重乘以该处的自发光，即 $\beta L_e$。求各交点的贡献。
    .contributions-hard = 求各交点对路径辐射亮度的贡献。
    .totals = 把四项贡献相加，得到这条路径的辐射亮度 $L$。像素值是四条路径的平均值。
    .totals-hard = 求这条路径的辐射亮度 $L$ 和像素值。
    .exam = 求像素值。
    .eye = 视点
    .surface = {$k}：{$name}
    .throughput = 交点 {$k} 处的路径权重
    .contribution = 交点 {$k} 的贡献
    .probability = 存活概率 p
    .radiance = 路径的辐射亮度 L

## The headings of tables, and the names of blanks

column-value = 值
column-bucket = 桶号
column-from = n₁
column-into = n₂
column-incidence = 入射角
column-reflection = 反射角
column-refraction = 折射角
column-neighbour = 位置
column-after-sweep = 第 {$sweep} 轮 B
column-after-shot = 第 {$shot} 次 ΔB
practice-row = {$heading} {$name}
label-x-of = 交点 {$point} 的 x 坐标
label-intensity-at = 交点 {$point} 的光强
label-intensity-of = 像素 {$pixel} 的光强
label-after-polygon = 绘制 {$polygon} 后的像素 {$pixel}
label-bucket = 边 {$edge} 的桶号
label-of-edge = 边 {$edge} 的 {$quantity}
label-active-edge = 第 {$y} 行第 {$place} 条活化边的 {$quantity}
label-row-pixels = 第 {$y} 行填充的像素
label-in-interval = 区间 {$interval}：{$quantity}
label-reflection = 交点 {$hit} 处的反射角
label-refraction = 交点 {$hit} 处的折射角
label-ray-weight = 光线 {$ray} 的权重
label-ray-returns = 光线 {$ray} 返回的光强
label-form-factor = F({$i}, {$j})
label-after-sweep = 第 {$sweep} 轮后面片 {$i} 的 B
label-after-shot = 第 {$shot} 次发射后面片 {$i} 的 ΔB
label-radiosity = 面片 {$i} 最终的 B
label-shooter = 第 {$shot} 次的发射面片
label-texel-weight = 纹素 {$texel} 的权重
label-at-pixel = 像素 {$x} 的 {$quantity}
label-at-x = x = {$x} 处的 {$quantity}
label-at-step = k = {$k} 时的 {$quantity}
label-of-side = {$side}边界的 {$quantity}
label-after-transform = 第 {$number} 次变换后的顶点
label-level-point = 第 {$level} 层的点 {$i}
label-tangent-normal = 切线空间中的 n
label-slab = 进入 {$axis} 平板时的 t
    .exit = 离开 {$axis} 平板时的 t
label-hit = 交点 {$k}
label-pixel-mean = 像素值
column-emitted-radiance = Le
column-direct-light = D
label-box = 进入包围盒时的 t
    .exit = 离开包围盒时的 t

## The figures

figure-rulers = 标尺上是像素的编号，例如像素 3 占据坐标 3 到 4。
figure-incident-ray = 入射光线
figure-reflected-ray = 反射光线
figure-refracted-ray = 折射光线
figure-eye = 视点
matrix-axes = F(i, j) 位于 i 行 j 列，编号从 0 开始
figure-four-texels = 采样点周围的四个纹素
figure-span = 区段
figure-pixel = 像素 {$x}
figure-hyperbola = 纹理坐标沿区段的变化
figure-slide = 纹理
figure-slide-plane = 纹理平面
figure-enlarged-pixel = 放大的像素 {$pixel}

## The likely cause of a wrong answer. Students' progress stores these ids, and lists the causes without their problems.

slip-sign = 绝对值正确，但符号反了。
slip-lost-minus = 漏掉了某个已知数的负号。
slip-double-negative = 把减去负数算成了减去正数。减去一个负数等于加上它的绝对值。
slip-negative-product = 把两个负数的乘积算成了负数，它应当是正数。
slip-centre = 像素中心偏了半个像素。本题中像素 (x, y) 的中心位于 (x + {$centre}, y + {$centre})。
slip-not-unit = 向量没有单位化，应除以它的长度。
slip-mirror-once = 求 R 时漏掉了系数 2。
slip-no-power = R·V 没有按高光指数取 n 次方。
slip-no-lamp = 这一项漏乘了光强。
slip-halfway = 高光是用半角向量按 N·H 计算的，而 Phong 模型用的是 R·V。
slip-light-reversed = 把 L 取成了从光源指向表面的方向，它应当指向光源。
slip-weights = 权重 t 与 1 − t 用反了。离哪个端点近，哪个端点的权重就大。
slip-farther-wins = 保留了较远的表面。z 较大的表面才离视点较近。
slip-no-depth-test = 没有做深度测试就写入了新的深度。缓冲中原有的值更近时，应当保留原值。
slip-bucket-at-end = 把边放入了它结束的那一行的桶，应当放入它开始的那一行的桶。
slip-horizontal = 把不与扫描线相交的边放入了桶。这样的边不放入边表。
slip-x-at-end = x 取在了边的末端，应当取边与第一条扫描线的交点。
slip-slope = 存入的是斜率，而不是斜率的倒数。Δx 等于 x 之差除以 y 之差。
slip-slope-sign = Δx 的符号反了。求 x 之差和 y 之差时，两个端点的顺序必须一致。
slip-last-row = 填的是边经过的最后一行。ymax 是两个端点中较大的 y 坐标。
slip-not-advanced = 进入这条扫描线时，没有给 x 加上 Δx。
slip-advanced-early = 多加了一次 Δx。刚加入活化边表的边直接使用边表中的 x。
slip-left-edge = 漏掉了中心恰好位于左边界的像素，这样的像素算在内部。
slip-fill-rule = 区段的右端多填了一个像素。中心恰好位于右边界或在其右侧的像素不填充。
slip-vertex-twice = 两条边共享的顶点被计了两次。扫描线到达 ymax 时，应先删除该边再填充。
slip-unsplit = 两个多边形相互贯穿处没有分割区间。
slip-intersection-pixel = 两个多边形的交点所在的像素分错了区间。像素中心在交点的哪一侧，它就属于哪一侧的区间。
slip-side = 光线画在了法线的另一侧。
slip-from-surface = 角度是从表面量起的，应当从法线量起。
slip-indices = 两个折射率用反了。
slip-indices-no-ray = 两个折射率用反了，所以算出的正弦大于 1。光线进入光密介质时总有折射光线。
slip-no-sines = 折射率之比乘在了角度上，应当乘在角的正弦上。
slip-own-weight = 只写了表面的系数，没有乘以父光线的权重。
slip-no-local = 漏掉了交点处的局部光照。
slip-child-weight = 子光线的光强乘的是它的权重，应当乘以表面的反射系数或透射系数。
slip-kr-kt = 玻璃的反射系数与透射系数用反了。
slip-symmetric = 把矩阵当成了对称矩阵。两个面片的面积相等时，它们之间的两个形状因子才相等。
slip-areas = 两个面积之比取倒了。
slip-no-rho = 入射的光没有乘以反射率 ρ。
slip-no-emission = 漏掉了面片的自发光。
slip-newest = 用了本轮刚算出的值，这是 Gauss–Seidel 迭代。Jacobi 迭代只用上一轮的值。
slip-oldest = 只用了上一轮的值，这是 Jacobi 迭代。Gauss–Seidel 迭代要立即使用新算出的值。
slip-transposed = 形状因子是按列读取的。面片 i 收集光能时，应使用 i 行的形状因子。
slip-brightest = 选的是 ΔB 最大的面片。应当比较未发射功率，即 ΔB 与面积的乘积。
slip-not-spent = 发射面片的 ΔB 没有清零。
slip-wrong-factor = 用的是从发射面片出发的形状因子，应当用从接收面片到发射面片的形状因子。
slip-not-added = 只写了这次得到的增量，没有加上面片原有的 ΔB。
slip-column-row = 列号与行号写反了。
slip-texel-centre = 没有减去半个纹素。纹素的值对应于它的中心。
slip-flipped-t = 行号是从上往下数的，而 t 是向上增大的。
slip-wrap = 所用的环绕方式与题目不符。
slip-fractions-swapped = 水平方向的比例 α 与竖直方向的比例 β 用反了。
slip-opposite-texel = 写成了对角纹素的权重。离采样点越近的纹素权重越大。
slip-span-centre = 采样位置偏了半个像素。本题中像素 x 在 x + {$centre} 处采样。
slip-affine = 直接在屏幕上对 s 作了线性插值，没有做透视校正。
slip-linear-w = 先对 w 插值再取了倒数。在屏幕上线性变化的是 1/w，而不是 w。
slip-rounded = 商被四舍五入了，应当向下取整。
slip-not-climbed = 余数 f 已经超出范围，却没有调整 u 和 f。
slip-old-denominator = 调整 f 时用了上一个像素的 cx + d，应当用当前像素的。
slip-no-divide = 坐标没有除以 q。
slip-behind = 没有检查 q 的符号。q 为负的点位于投影仪背后。
slip-signed-major = 比较分量时带上了符号，应当比较绝对值。
slip-axis-sign = 分量的符号与表中该面的规定相反。
slip-not-remapped = 坐标仍在 −1 到 1 的范围内，还应加 1 再除以 2。
slip-not-doubled = 漏掉了系数 2。判别式中用的是 2Δx 和 2Δy，这样它才始终是整数。
slip-tie = d 恰好为 0 时没有取对角方向的像素。只要 d ≥ 0 就应当取它。
slip-side-sign = 符号反了。点位于边界内侧的条件是 p·t ≤ q。
slip-clockwise = 旋转的方向反了。
slip-sample-near-edge = 把靠近边的一个采样点判断到了错误的一侧。应当比较它与交点的 x 坐标。
slip-pixel-transposed = 像素的两个坐标看反了。第一个是列号 x，第二个是行号 y。
slip-uncovered = 把三角形的颜色算给了未被覆盖的采样点。
slip-after-gamma = 在伽马校正之后才取平均，应当对线性颜色值取平均。
slip-bias-added = 把偏移加到了深度上，应当减去。
slip-no-bias = 没有先减去偏移，就把深度与阴影图比较了。
slip-shadow-reversed = 比较的方向反了，数出的是挡住光的纹素。
slip-shadow-share = 写的是被挡住的比例，而 S 是到达该点的光所占的比例。
slip-flipped-green = 绿色通道取反了。它大于 0.5 时，法向量偏向 B。
slip-tangents-swapped = T 与 B 用反了。第一个分量沿 T，第二个分量沿 B。
slip-ray-not-unit = 光线的方向向量没有单位化，所以算出的 t 不是距离。
slip-slab-order = 进入与离开写反了。光线在较小的 t 处进入平板。
slip-throughput-restarted = 只用了最后一个反射率。路径权重是此前各次反射的反射率之积。
slip-reflectance-ahead = 误用了前方表面的反射率。反射时，β 应乘以路径所离开的表面的反射率。
slip-roulette-unweighted = 存活路径的权重没有除以 p，被终止的路径本应带回的光就丢失了。
slip-roulette-multiplied = 路径权重乘了 p。存活的路径要代表被终止的路径，所以应除以 p。
slip-emission-reflected = 自发光乘了该表面自己的反射率。反射率只作用于到达该表面的光。
slip-direct-not-reflected = 漏乘了反射率。直接光照要先经该表面反射，才能沿路径传向视点。
slip-no-throughput = 漏乘了路径权重。该交点的光只有比例 β 能到达视点。
slip-hits-averaged = 对各项贡献取了平均。同一条路径的贡献应相加，不同路径之间才取平均。
slip-paths-summed = 各条路径相加后没有除以路径数。每条路径都是对整个像素值的一次估计。
