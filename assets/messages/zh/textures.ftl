## Carrying texture coordinates along a span

carry-heading = 纹理坐标：
carry-ends = 每个区段：求两端的 s/w、t/w、1/w
    .say = 第 {$y} 行：(s, t) 从 w = {$left_w} 处的 {$left} 变到 w = {$right_w} 处的 {$right}。
    .live = w = {$left_w} … {$right_w}
carry-sum = 每个像素：s/w、t/w、1/w 各加 Δ
    .say = 像素 ({$x}, {$y})：各加增量后，s/w = {$s_w}，t/w = {$t_w}，1/w = {$one_w}。
    .live = 1/w = {$one_w}
carry-divide = w ← 1/(1/w); s ← (s/w)·w, t ← (t/w)·w
    .say = 像素 ({$x}, {$y})：一次除法得 w = 1/{$one_w} = {$w}，于是 s = {$s_w} × {$w} = {$s}，t = {$t}。
    .live = w = {$w}
carry-sides = 每个区段：沿两条边线性插值 s、t
    .say = 第 {$y} 行：沿两条边插值，左端 (s, t) = {$left}，右端为 {$right}。
carry-knot = 每 N 个像素：做除法，求 Δs、Δt
    .say = 在像素 {$column} 处做一次除法，得到真实的 (s, t) = ({$s}, {$t})，作为一段直线的端点。
    .live = x = {$column}
carry-along = 每个像素：s += Δs，t += Δt
    .say = 像素 ({$x}, {$y})：按 Δs = {$ds}、Δt = {$dt} 递增，(s, t) 到达 ({$s}, {$t})。
    .live = Δs = {$ds}
carry-fetch = 在 (s, t) 处查纹理
    .say = 像素 ({$x}, {$y}) 在 (s, t) = ({$s}, {$t}) 处查纹理。
    .live = ({$s}, {$t})
walk-begin = 首个像素：用除法求 u 和 f
    .say = 像素 ({$x}, {$y})：做一次除法，从 {$axis} = {$texel} 起步，余数 f = {$f}。
walk-across = 下一像素：f += a − cu
    .say = 像素 ({$x}, {$y})，{$axis} = {$texel}：x 前进一步，f 加 {$added} 得 {$f}，{$answer ->
        [yes] 仍在 0 与 {$limit} 之间
        *[no] 已不在 0 与 {$limit} 之间
        }。
    .live = f = {$f}
walk-up = 当 f ≥ cx + d：u += 1，f −= cx + d
    .say = 像素 ({$x}, {$y})，第 {$steps} 步：f = {$before} 不小于 {$limit}，所以 {$axis} 增至 {$texel}，f 降为 {$f}。
    .live = {$axis} = {$texel}
walk-down = 当 f < 0：u −= 1，f += cx + d
    .say = 像素 ({$x}, {$y})，第 {$steps} 步：f = {$before} 为负，所以 {$axis} 减至 {$texel}，f 升为 {$f}。
    .live = {$axis} = {$texel}

## Constant z

constantz-slant = 求 P 的等深线方向
    .say = {$answer ->
        [yes] 沿着与水平方向成 {$degrees}° 的直线，{$polygon} 的深度不变。
        *[no] {$polygon} 平行于屏幕，深度处处相同，直接按行绘制即可。
        }
    .live = {$degrees}°
constantz-line = 对穿过 P 的每条等深线
    .say = {$polygon} 的下一条等深线位于 z = {$z}，线上有 {$count} 个像素。
    .live = z = {$z}
constantz-divide = 做一次除法求 w；求 s、t、Δs、Δt
    .say = 一次除法得到整条线的 w = {$w}，此后每个像素只需加 Δs = {$ds}、Δt = {$dt}。
    .live = w = {$w}
constantz-along = 对线上每个像素：s += Δs，t += Δt
    .say = {carry-along.say}
    .live = ({$s}, {$t})
constantz-write = ZB ← z, FB ← shade(P, s, t)
    .say = {scan-write.say}
panel-depth-lines = 等深线
depth-lines-roll = 滚转
