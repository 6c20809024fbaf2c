## What each line means in the working of the exercises on shading and rasterising

working-corner = 顶点 {$corner} 的 {$axis} 坐标。
working-pixel-centre = 像素 {$pixel} 中心的 {$axis} 坐标。
working-scan-line = 第 {$y} 行的扫描线穿过该行各像素的中心。
working-crossing = 求扫描线与 {$from} 到 {$to} 这条边的交点：x 与 y 按相同的比例变化。
working-depth-slope = {$axis} 每增加 1，{$polygon} 的深度的增量。

working-phong = 光强等于三项之和。
    .normal = 表面的单位法向量。
    .light = 指向光源的方向。
    .eye = 指向视点的方向。
    .ka = 环境光反射系数。
    .kd = 漫反射系数。
    .ks = 镜面反射系数。
    .n = 高光指数。
    .ia = 环境光的强度。
    .il = 光源的强度。
    .length = 所给方向向量的长度。
    .unit = 各分量除以长度，得到单位向量。
    .facing = N 与 L 夹角的余弦：对应分量相乘，再相加。
    .mirror = L 关于法向量的镜像：沿 N 的分量不变，其余分量变号。
    .cosine = R 与 V 夹角的余弦：对应分量相乘，再相加。
    .ambient = 环境光项与方向无关。
    .diffuse = 漫反射项遵循 Lambert 余弦定律，还要乘上光源的强度。
    .specular = 先求 R·V 的 n 次方，再相乘。

working-gouraud = 沿区段插值：像素中心在 xa 与 xb 之间占多大比例，光强就在 Ia 与 Ib 之间取同样的比例。
    .corner = 顶点 {$corner} 的光强。
    .edge = 沿 {$from} 到 {$to} 这条边插值：光强与 y 按相同的比例变化。

working-zbuffer = 把 {$polygon} 的深度与缓冲中原有的值比较。z 越大越近，所以保留较大者。
    .first = {$polygon} 在它第一个像素处的深度：从顶点 {$corner} 出发，沿平面算到像素中心。
    .step = 取 {$polygon} 在相邻像素 {$from} 处的深度，加上 {$axis} 方向的深度增量。

working-edge-table = 边 {$edge} 放入它穿过的第一条扫描线的桶；不与任何扫描线相交的边不入桶。
    .scan-line = 边 {$edge} 的第一条扫描线，穿过它所在桶那一行的像素中心。
    .x = 从 {$corner} 出发，沿边 {$edge} 走到第一条扫描线：y 每增加 1，x 增加 Δx。
    .dx = 边 {$edge} 的 x 每行的增量：两端 x 之差除以 y 之差。
    .ymax = 边 {$edge} 两个端点中较大的 y。

working-active-edges = 把活化边从左到右两两配对，在第 {$y} 行填充每个区段从首像素到末像素的部分。末像素在首像素之前的区段为空。
    .given = 边表中边 {$edge} 的 {$field}。
    .enter = 边 {$edge} 在桶 {$y} 中，于这一行成为活化边。x 取结点中的值，还不加 Δx。
    .advance = 边 {$edge} 还没有到达 ymax，仍是活化边。把上一行的 x 加上 Δx。
    .copy = 按 x 排序，边 {$edge} 排第 {$place}。它的 {$field} 在各行都不变。
    .first = 区段 {$span} 的首像素：中心落在左边上或其右侧的第一个像素。
    .last = 区段 {$span} 的末像素：中心在右边左侧的最后一个像素。中心恰在右边上的不算。

working-intervals = 区间 {$interval} 包含从首像素到末像素的所有像素。
    .width = 图像的宽度，以像素计。
    .left = {$polygon} 的首像素：中心落在它的左边上或其右侧的第一个像素。
    .right = {$polygon} 的末像素：中心在它的右边左侧的最后一个像素。
    .start = 第一个区间从这一行的第一个像素开始。
    .next = 每个区间紧接在上一个区间的末像素之后。
    .border = 后面不再有边，区间一直延伸到行末。
    .ends = 区间到 {$polygon} 的末像素为止。
    .begins = 区间到 {$polygon} 的首像素之前为止。
    .crossing = {$first} 与 {$second} 深度相等处的 x：令两个深度相等，解出 x。
    .passes = 区间到 {$second} 穿到 {$first} 前面之前的最后一个像素中心为止。
    .covers = {$polygon} 覆盖区间 {$interval} 时记 1，否则记 0。可用区间内任一像素判断，这里取末像素。
    .count = 数出覆盖区间 {$interval} 的多边形个数。
    .depth = {$polygon} 在区间最后一个像素中心处的深度，由它的第一个顶点和斜率 a 求出。
    .seen = z 最大的最近，任取区间内的一个像素比较即可。没有多边形时看到的是背景。

working-weights = {$corner} 的权重，等于它对面的那块面积占总面积的比例。
    .function = {$from} 到 {$to} 的边向量与 {$from} 到 P 的向量作叉积，得到有向面积的两倍。
    .sum = 三者之和是整个三角形面积的两倍。

working-coverage = 像素的颜色是 N 个采样点的平均值：被覆盖的 n 个取三角形的颜色，其余为 0。
    .sample = 像素从 {$axis} = {$border} 开始，采样点位于各小方格的中心。这是第 {$number} 个的 {$axis} 坐标。
    .crossing = {$from} 到 {$to} 这条边与第 {$number} 行采样点所在直线的交点。
    .row = 数出第 {$number} 行中位于三角形内的采样点。落在左边上的算在内部，落在右边上的不算。
    .missed = 第 {$number} 行采样点所在的直线不与三角形相交。
    .count = 把各行被覆盖的采样点数相加。
    .samples = 一个像素中的采样点数。
    .color = 三角形的线性颜色。
