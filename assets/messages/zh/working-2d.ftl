## The ends of a line

working-line =
    .first = 直线的起点。
    .last = 直线的终点。

## Bresenham’s algorithm

working-bresenham =
    .a = 直线沿较长轴的长度。
    .b = 直线沿较短轴的长度。
    .first-decision = 判别式的初值。
    .coordinate = 上一步的 d ≥ 0 时，{$axis} 向终点方向走一个像素，否则不变。
    .decision = 判别式每步加 2b；若这一步沿较短轴移动了，还要减去 2a。

## Liang–Barsky clipping

working-clipping =
    .low = 窗口的左下角。
    .high = 窗口的右上角。
    .delta = 从起点到终点 {$axis} 的增量。
    .p = 直线向{$side}边界外侧移动的速率，为负表示从这条边界进入。
    .q = 起点在{$side}边界内侧的距离，在外侧时为负。
    .r = 直线与{$side}边界交点的参数 t。
    .entry = 可见部分从最后一次进入处开始：取 0 与 p < 0 各边界的 q/p 中的最大者。
    .exit = 可见部分到第一次离开处结束：取 1 与其余边界的 q/p 中的最小者。
    .point = 把 t 代入直线的参数方程，得到可见部分的一个端点。

## Transforms

working-transforms =
    .corner = 变换前的顶点。
    .offset = 平移向量。
    .factor = 该轴方向的缩放系数。
    .shear-factor = 错切系数。
    .translate = 平移就是给点加上平移向量。
    .counter-clockwise = 旋转 90° 是逆时针旋转，把 (x, y) 变为 (−y, x)。
    .clockwise = 旋转 −90° 是顺时针旋转，把 (x, y) 变为 (y, −x)。
    .scale = 缩放把每个坐标乘以各自的系数。
    .shear = 错切给 x 加上 y 的 k 倍，y 不变。

## De Casteljau’s construction

working-casteljau =
    .t = 所求点的参数。
    .control-point = 控制点。
    .blend = 对上一层相邻的两点按 t 作线性插值。上标表示层数。
    .last = 最后一层只剩一个点，它就是曲线在 t 处的点。
