## What each line means in the working of the exercises in two dimensions. See working-raster.ftl for the style.

working-line =
    .first = 直线的起点
    .last = 直线的终点

## Bresenham’s algorithm

working-bresenham =
    .extent = 求直线在两个坐标轴方向上的跨度。
    .first-decision = 主方向是 {$major}，所以判别式的初值为 2Δ{$minor} − Δ{$major}。它的符号表明直线从中点 M 的哪一侧经过。
    .coordinate = 上一步的 d ≥ 0 时，直线已到达或越过中点 M，{$minor} 向终点方向走一个像素；否则 {$minor} 不变。
    .decision = 每一步 d 都加上 2Δ{$minor}；若这一步 {$minor} 改变了，还要减去 2Δ{$major}。新的 d 用来判断直线在下一个中点 M 的哪一侧。

## Liang–Barsky clipping

working-clipping =
    .low = 窗口的左下角
    .high = 窗口的右上角
    .delta = 求从 P₁ 到 P₂ 时 {$axis} 的增量。
    .p = p 是直线朝{$side}边界外侧移动的速率，为负表示直线从这条边界进入。
    .q = q 是 P₁ 到{$side}边界的距离，P₁ 在边界外侧时为负。
    .r = 直线与{$side}边界的交点满足 p·t = q。
    .entry = 可见部分从最后一个入点开始：取 p < 0 的各边界的 t 与 0 中的最大值。
    .exit = 可见部分到第一个出点结束：取其余边界的 t 与 1 中的最小值。
    .point = 把 t 代入直线的参数方程，得到可见部分的端点。

## Transforms

working-transforms =
    .vertex = 变换前的顶点
    .offset = 平移向量
    .factor = 缩放系数
    .shear-factor = 错切系数
    .translate = 平移就是给点加上平移向量。
    .counter-clockwise = 旋转 90° 是逆时针旋转，把 (x, y) 变为 (−y, x)。
    .clockwise = 旋转 −90° 是顺时针旋转，把 (x, y) 变为 (y, −x)。
    .scale = 缩放把每个坐标乘以各自的系数。
    .shear = 错切给 x 加上 y 的 k 倍，y 不变。

## De Casteljau’s algorithm

working-casteljau =
    .t = 所求点的参数
    .control-point = 控制点
    .blend = 对上一层相邻的两点作线性插值。上标是层数。
    .last = 再作一次线性插值。最后一层只剩一个点，它就是曲线上的点。
