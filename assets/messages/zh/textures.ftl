## Carrying texture coordinates along a span

carry-heading = 纹理坐标：
carry-ends = 每个区段：求两端的 s/w、t/w、1/w
    .say = 第 {$y} 行：(s, t) 从 w = {$left_w} 处的 {$left} 变到 w = {$right_w} 处的 {$right}。
    .live = w = {$left_w} … {$right_w}
carry-sum = 每个像素：s/w、t/w、1/w 各加增量
    .say = 像素 ({$x}, {$y}){$steps ->
        [0] {" "}是区段的第一个像素：s/w 为 {$s_w}，t/w 为 {$t_w}，1/w 为 {$one_w}。
        [1] ：各加一次增量，s/w 变为 {$s_w}，t/w 变为 {$t_w}，1/w 变为 {$one_w}。
        *[other] ：每个像素加一次增量，共 {$steps} 次，s/w 变为 {$s_w}，t/w 变为 {$t_w}，1/w 变为 {$one_w}。
        }
    .live = 1/w = {$one_w}
carry-divide = w ← 1/(1/w); s ← (s/w)·w, t ← (t/w)·w
    .say = 像素 ({$x}, {$y})：一次除法得 w = 1/{$one_w} = {$w}，于是 s = {$s_w} × {$w} = {$s}，t = {$t}。
    .live = w = {$w}
carry-sides = 每个区段：沿两条边线性插值 s、t
    .say = 第 {$y} 行：沿两条边插值，左端 (s, t) = {$left}，右端为 {$right}。
carry-knot = 每 m 个像素：做除法，求 Δs、Δt
    .say = 在像素 {$column} 处做一次除法，得到精确的 (s, t) = ({$s}, {$t})，作为一条弦的端点。
    .live = x = {$column}
carry-along = 每个像素：s += Δs，t += Δt
    .say = 像素 ({$x}, {$y}){$steps ->
        [0] {" "}从 (s, t) = ({$s}, {$t}) 开始，此后每个像素加 Δs = {$ds}、Δt = {$dt}。
        [1] ：加上 Δs = {$ds}、Δt = {$dt}，(s, t) 变为 ({$s}, {$t})。
        *[other] ：每个像素加一次 Δs = {$ds}、Δt = {$dt}，共 {$steps} 次，(s, t) 变为 ({$s}, {$t})。
        }
    .live = Δs = {$ds}
carry-fetch = 在 (s, t) 处查纹理
    .say = 像素 ({$x}, {$y}) 在 (s, t) = ({$s}, {$t}) 处查纹理。
    .live = ({$s}, {$t})
walk-begin = 首个像素：用除法求 u 和 f
    .say = 像素 ({$x}, {$y})：做一次除法，得商 {$axis} = {$texel}，余数 f = {$f}。
walk-across = 下一像素：f += a − c·u
    .say = 像素 ({$x}, {$y})，{$axis} = {$texel}：x 前进一步，f 加 {$added} 得 {$f}，{$answer ->
        [yes] 仍在 0 与 {$limit} 之间
        *[no] 已不在 0 与 {$limit} 之间
        }。
    .live = f = {$f}
walk-up = 当 f ≥ c·x + d：u += 1，f −= c·x + d
    .say = 像素 ({$x}, {$y})，第 {$steps} 步：f = {$before} 不小于 {$limit}，所以 {$axis} 增至 {$texel}，f 降为 {$f}。
    .live = {$axis} = {$texel}
walk-down = 当 f < 0：u −= 1，f += c·x + d
    .say = 像素 ({$x}, {$y})，第 {$steps} 步：f = {$before} 为负，所以 {$axis} 减至 {$texel}，f 升为 {$f}。
    .live = {$axis} = {$texel}

## Constant z

constantz-slant = 求 P 的等深度线方向
    .say = {$answer ->
        [yes] 沿着与水平方向成 {$degrees}° 的直线，{$polygon} 的深度不变。
        *[no] {$polygon} 平行于屏幕，深度处处相同，直接按行绘制即可。
        }
    .live = {$degrees}°
constantz-line = 对穿过 P 的每条等深度线
    .say = 多边形 {$polygon} 的下一条等深度线位于 z = {$z}，线上有 {$count} 个像素。
    .live = z = {$z}
constantz-divide = 做一次除法求 w；求 s、t、Δs、Δt
    .say = 一次除法得到整条线的 w = {$w}，此后每个像素只需加 Δs = {$ds}、Δt = {$dt}。
    .live = w = {$w}
constantz-along = 对线上每个像素：s += Δs，t += Δt
    .say = {carry-along.say}
    .live = ({$s}, {$t})
constantz-write = ZB ← z, FB ← shade(P, s, t)
    .say = {scan-write.say}
panel-depth-lines = 等深度线
depth-lines-roll = 滚转

## Panels

panel-texture-space = 纹理空间 (s, t)
panel-gloss-space = 光泽贴图
panel-texture-layers = 层级与切片
panel-surface-space = 表面空间 (u, v)
panel-texel = 纹素
panel-texel-close-up = 采样点与权重
panel-uv = 纹理坐标
panel-span-plot = 沿区段的变化
panel-interpolants = 插值变量
panel-texel-error = 误差（纹素）
panel-texel-errors = 误差对比
panel-error-cost = 误差与开销
panel-projector = 投影仪矩阵
panel-slide = 幻灯片
panel-cube = 立方体展开图
panel-cube-table = 选择立方体的面
panel-cube-direction = 方向向量
panel-normal-cube = 归一化立方体贴图
panel-normal-length = 法向量的长度
panel-normal-chord = 法向量的插值
panel-span-code = 插值的伪代码
panel-span-work = 累计开销
control-row-path = 标出所选行的路径
chord-unit = 长度为 1
chord-left = 左端法向量
chord-right = 右端法向量
surface-caption = 每个顶点存有自己的 (s, t)
control-direction-s = s
control-direction-t = t
control-direction-p = p
control-face-coordinates = 标出面内坐标 u 和 v
hint-pick-surface = 请单击图像中的一个表面。
sheet-no-map = 场景中没有物体使用这种贴图。
sheet-slice = p = {$p} 处的切片
sheet-level = 第 {$level} 级：{$width}×{$height}
close-up-level = 第 {$level} 级，权重 {$weight}
close-up-slice = 第 {$slice} 层，权重 {$weight}
texel-no-map = 这个表面没有纹理，所以 C 就是材质的颜色，G 为 1。
texel-on-level = 第 {$level} 级 {$texel}
column-texel = 纹素
column-texel-value = 线性值
column-texel-weight = 权重
uv-caption = 红色随 s 增大，绿色随 t 增大
span-idle = 请单步进入一个区段，或单击一个表面。
span-step-in = 单步进入带纹理的区段，即可看到各变量。
span-true = 真实值
span-found = 插值结果
panel-span-rays = 区段的俯视图
panel-span-linear = 哪些量是线性的
control-similar-triangles = 显示相似三角形
span-rays-parallel = 平行投影的视线互相平行，不需要透视校正。
span-rays-depth = 深度
span-rays-screen = 屏幕
span-rays-surface = 表面
span-undivided = 原来的量
span-divided = 除以 w 之后
span-knots = 做除法的位置
span-in-texels = {$name}（纹素）
span-start = 除法
column-span-s = s
column-span-t = t
column-span-s-w = s/w
column-span-t-w = t/w
column-span-one-w = 1/w
column-span-error = 误差（纹素）
column-span-step = 步进
column-span-added = Δf
column-span-f = f
column-span-limit = cx + d
error-texels = {$count} 个纹素
error-scale = 深蓝色表示没有误差，黄色表示 {$count} 个纹素（对数刻度）。
error-every = 每 {$count} 个像素
error-nothing-compared = [[compare]] 中的各项任务完成后，这里将列出各种方法。
column-error-method = 方法
column-error-divisions = 除法
column-error-multiplications = 乘法
column-error-steps = 纹素步数
column-error-worst = 最大误差（纹素）
projector-none = 场景中没有投影仪。给光源指定一幅图像，它就成为投影仪。
panel-projector-beam = 光束的俯视图
projector-slide-left = s/q = 0
projector-slide-right = s/q = 1
projector-lit = 该点在光束内，光强要乘以 (s/q, t/q) 处的纹素。
projector-behind = q ≤ 0：该点在投影仪背后，得不到光照。
projector-outside = 该点在光束之外，得不到光照。
cube-none = 场景中没有环境贴图。
column-cube-face = 面
column-cube-major = m
column-cube-across = 横向
column-cube-down = 纵向

## Mistakes

mistake-affine-texture = 未做透视校正
    .symptom = 多边形内部的纹理不随距离缩小，在两个三角形相接处发生弯折。
    .cure = 对 s/w、t/w 和 1/w 插值，再逐像素做除法。
mistake-flipped-t = t 方向颠倒
    .symptom = 几何形状正确，所有纹理却都上下颠倒。
    .cure = 图像文件从顶行开始，而 t = 0 是底行，所以应取第 (1 − t) × 高度 行。
mistake-q-divided-per-vertex = 在顶点处除以 q
    .symptom = 投射的图像位置不对，并沿多边形的对角线出现折痕。
    .cure = 对 s、t、q 插值，再逐像素除以 q。
mistake-back-projection = 反向投影
    .symptom = 投影仪背后出现第二幅倒立的图像。
    .cure = 在 q ≤ 0 处不给光照。
