## What each line means in the working of the exercises on shading and rasterising. These are plain text, with no-break
## spaces inside formulas. A given's meaning is a short phrase. A hint shows the others, so none gives an answer away.

working-vertex = 顶点 {$vertex} 的坐标
working-pixel-centre = 像素在其中心采样。
working-scan-line = 第 {$y} 行的扫描线经过该行各像素的中心。
working-depth-slope = {$axis} 每增加 1，{$polygon} 的深度的增量。

working-phong = 光强等于三项之和。
    .normal = 单位法向量
    .light = 指向光源的方向
    .eye = 指向视点的方向
    .ka = 环境光反射系数
    .kd = 漫反射系数
    .ks = 镜面反射系数
    .n = 高光指数
    .ia = 环境光的光强
    .il = 光源的光强
    .length = 求所给方向向量的长度。
    .unit = 各分量除以长度，得到单位向量。
    .facing = 点积等于 N 与 L 夹角的余弦。把对应的分量相乘，再求和。
    .mirror = R 与 L 关于法向量对称：沿 N 的分量不变，其余分量变号。
    .cosine = 点积等于 R 与 V 夹角的余弦。把对应的分量相乘，再求和。
    .power = 按高光指数对余弦取 n 次方。
    .ambient = 环境光项等于环境光的光强乘以环境光反射系数。
    .diffuse = 由 Lambert 余弦定律，漫反射项是光源的光强、漫反射系数与 N·L 的乘积。
    .specular = 再乘以光源的光强和镜面反射系数，得到镜面反射项。

working-gouraud = 以 1 − t 和 t 为权重，对 D、E 两点的光强作线性插值。
    .vertex = 顶点 {$vertex} 的光强
    .edge-fraction = 求交点在 {$from} 到 {$to} 这条边上的位置比例 t。
    .intersection = 以 1 − t 和 t 为权重，对两个顶点的 x 作线性插值。
    .edge = 以 1 − t 和 t 为权重，对两个顶点的光强作线性插值。
    .span-fraction = 求像素中心在 D 到 E 之间的位置比例 t。

working-zbuffer = 深度测试把新的深度与缓冲 ZB 中的值比较，保留较大的，即较近的。上标是已绘制的矩形数。
    .first = 求 {$polygon} 在第一个像素处的深度：从顶点 {$vertex} 出发，把沿各轴移动的距离乘以深度增量 Δz 后累加。
    .step = 取 {$polygon} 自身在相邻像素处的深度（即使它在那里被遮挡），加上 {$axis} 方向的深度增量。

working-edge-table = 边 {$edge} 放入与它相交的第一条扫描线的桶。不与扫描线相交的边不放入边表。
    .scan-line = 边 {$edge} 的第一条扫描线经过它所在桶那一行的像素中心。
    .x = 从 {$vertex} 沿边 {$edge} 走到第一条扫描线，y 每增加 1，x 就增加 Δx。
    .dx = Δx 是边 {$edge} 斜率的倒数，即两端点的 x 之差除以 y 之差。
    .ymax = 取边 {$edge} 两个端点中较大的 y 坐标。

working-active-edges = 把活化边从左到右两两配对，每对边围成第 {$y} 行的一个区段，从它的首像素填充到末像素。
    .given = 取自边 {$edge} 的结点
    .enter = 边 {$edge} 在桶 {$y} 中，于这一行加入活化边表，x 直接取边表中的值。上标是行号。
    .advance = 边 {$edge} 尚未到达 ymax，仍是活化边。把它在上一行的 x 加上 Δx。上标是行号。
    .copy = 按 x 排序，第 {$place} 条活化边是 {$edge}。它的 {$field} 在各行都不变。
    .first = 区段 {$span} 的首像素是中心不小于左交点 x 的第一个像素。
    .last = 区段 {$span} 的末像素是中心小于右交点 x 的最后一个像素，恰好相等的不算。

working-intervals = 区间 {$interval} 包含从首像素到末像素的所有像素。
    .width = 一行的像素数
    .left = {$polygon} 的首像素是中心不小于其左边界 x 的第一个像素。
    .right = {$polygon} 的末像素是中心小于其右边界 x 的最后一个像素。
    .start = 第一个区间从这一行的第一个像素开始。
    .next = 本区间紧接在上一个区间的末像素之后。
    .border = 后面不再有边，区间一直延伸到行末。
    .ends = 区间到 {$polygon} 的末像素为止。
    .begins = 区间到 {$polygon} 的首像素之前为止。
    .overlap = 两个矩形从 {$other} 的左边界开始重叠，求 {$polygon} 在该处的深度。
    .gap = 在开始重叠处，{$first} 位于 {$second} 前面，深度差为 g。
    .intersection = 两个矩形在深度差减到 0 处相交。x 每增加 1，深度差就减少两者的深度增量 Δz 之差。
    .passes = 区间的末像素是中心在交点以左的最后一个像素。
    .covers = {$polygon} 覆盖区间 {$interval} 时记 1，否则记 0。只需检查一个像素，这里取末像素。
    .count = 统计覆盖区间 {$interval} 的多边形个数。
    .depth = 由 {$polygon} 的第一个顶点和深度增量 Δz，求它在区间末像素中心的深度。
    .seen = z 最大的多边形在整个区间内可见。没有多边形覆盖时，看到的是背景。

working-weights = 顶点的权重等于它对面的小三角形占总面积的比例。
    .vertex = 三角形的顶点
    .centre = P 是像素 {$pixel} 的中心。
    .vectors = 记对边的边向量为 a，从这条边的起点指向 P 的向量为 b。
    .function = a 与 b 的叉积是它们所成三角形有向面积的两倍。
    .sum = 三个边函数之和是整个三角形面积的两倍。

working-coverage = 像素的颜色是 K 个采样点的平均值，其中被覆盖的 k 个取三角形的颜色，其余为 0。
    .sample = 像素从 {$axis} = {$border} 开始，采样点位于各子像素的中心。
    .slope = 沿边 {$edge}，y 每增加 1 时 x 的增量。
    .intersection = {$side ->
        [l] 求左侧的边 {$edge} 与各行采样点所在直线的交点。
       *[r] 求右侧的边 {$edge} 与各行采样点所在直线的交点。
    }
    .row = 逐行统计位于左、右交点之间的采样点。
    .missed = 这一行采样点所在的直线不与三角形相交。
    .count = 把各行被覆盖的采样点数相加。
    .samples = 每个像素的采样点数
    .color = 三角形的线性颜色值
