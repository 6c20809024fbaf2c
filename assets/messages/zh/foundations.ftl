## Lines and circles

dda-slope = m ← Δy/Δx；v ← y₁（陡线则交换 x、y）
    .say = 主轴是 {$major} 轴。沿主轴每走一步，{$minor} 的增量为 m = {$slope}。
    .live = m = {$slope}
dda-round = y ← v 四舍五入
    .say = 直线上 {$minor} = {$value}，四舍五入得像素 ({$x}, {$y})。
dda-add = v ← v + m
    .say = 加上 m 得 v = {$value}，即下一步直线上 {$minor} 的精确值。
    .live = {$value}
bresenham-begin = d ← 2Δy − Δx（陡线则交换 x、y）
    .say = Δ{$major} = {$long}，Δ{$minor} = {$short}，判别式的初值为 d = 2Δ{$minor} − Δ{$major} = {$value}。
    .live = d = {$value}
bresenham-test = 若 d ≥ 0
    .say = d = {$value}：{$answer ->
        [yes] 直线已到达中点，{$minor} 也走一步
        *[no] 直线未到中点，{$minor} 不变
        }。
    .live = d = {$value}
bresenham-turn = 沿 y 走一步；d ← d − 2Δx
    .say = 沿 {$minor} 方向走一步，判别式减去 2Δ{$major}，得 d = {$value}。
bresenham-advance = 沿 x 走一步；d ← d + 2Δy
    .say = 沿 {$major} 方向走一步到 ({$x}, {$y})，判别式加上 2Δ{$minor}，得 d = {$value}。
    .live = d = {$value}
circle-begin = (x, y) ← (0, r);  d ← 1 − r
    .say = 半径是 {$radius}，d 的初值是 {$value}。x 和 y 从圆心算起。
    .live = r = {$radius}
circle-loop = 重复
    .say = 当前像素相对圆心的坐标为 ({$x}, {$y})。
    .live = ({$x}, {$y})
circle-plot = 画出 (±x, ±y) 和 (±y, ±x)；若 x ≥ y 则结束
    .say = 画出 ({$x}, {$y}) 在八个八分圆上的对称点。
circle-test = 若 d < 0
    .say = d = {$value}：中点在圆{$answer ->
        [yes] 外，y 减 1
        *[no] 内，y 不变
        }。
    .live = d = {$value}
circle-across = 则 d ← d + 2x + 3；x ← x + 1
    .say = 下一个像素是 ({$x}, {$y})，d = {$value}。
circle-inward = 否则 d ← d + 2(x − y) + 5；x ← x + 1；y ← y − 1
    .say = 下一个像素是 ({$x}, {$y})，d = {$value}。
lines-loop = 对 x 方向的每一步 k
    .say = 沿 {$major} 方向的第 {$k} 步，共 {$long} 步。
    .live = k = {$k}
lines-plot = 画出像素 (x, y)
    .say = 画出像素 ({$x}, {$y})。
    .live = ({$x}, {$y})
lines-done = 结束
    .say = 最后一个像素是 ({$x}, {$y})。
lines-midpoint = M
panel-decisions = 已画出的像素
control-extents = 显示 Δx 和 Δy
control-octants = 显示八分区
column-k = k
column-decision = d
column-unrounded = v

## Clipping

outcodes-codes = 重复：求区域码 c₁、c₂
    .say = P₁ {$from} 的区域码是 {$first}，P₂ {$to} 的区域码是 {$second}。
outcodes-accept = 若 c₁ | c₂ = 0：接受
    .say = 保留从 {$from} 到 {$to} 的线段。
outcodes-reject = 若 c₁ & c₂ ≠ 0：舍弃
    .say = 区域码按位与得 {$common}，两个端点在同一条边界之外，整段舍弃。
outcodes-choose = 找出窗外端点越过的一条边界
    .say = 端点 {$at} 在{$side}边界之外。
    .live = {$side}
outcodes-cut = 把该端点移到该边界上
    .say = 直线与{$side}边界交于 {$at}，以它为新的端点。
barsky-begin = t₀ ← 0;  t₁ ← 1
    .say = 线段的起点 {$from} 对应 t = 0，终点 {$to} 对应 t = 1。
barsky-side = 对每条边界：求 p、q
    .say = 对{$side}边界，p = {$p}，q = {$q}。
    .live = {$p}, {$q}
barsky-parallel = 若 p = 0：q < 0 时在外侧
    .say = 直线平行于{$side}边界，且在它的{$was ->
        [yes] 内侧
        *[no] 外侧
        }。
barsky-enter = 若 p < 0：t₀ ← max(t₀, q/p)
    .say = 直线在 t = {$t} 处进入{$side}边界的内侧，t₀ = {$t0}。
    .live = {$t0}
barsky-leave = 若 p > 0：t₁ ← min(t₁, q/p)
    .say = 直线在 t = {$t} 处离开{$side}边界的内侧，t₁ = {$t1}。
    .live = {$t1}
barsky-reject = 一旦在外侧或 t₀ > t₁，即舍弃
    .say = 线段上没有同时位于四条边界内侧的部分，整段舍弃。
barsky-accept = 保留 P(t₀) 到 P(t₁) 的一段
    .say = 可见部分的参数从 {$t0} 到 {$t1}，端点为 {$from} 和 {$to}。
hodgman-side = 对每条边界：输入 ← 输出
    .say = 用{$side}边界裁剪目前的多边形。
    .live = {$side}
hodgman-edge = 对输入的每条边 S → E
    .say = 这条边从{$was ->
        [yes] 内侧
        *[no] 外侧
        }的 {$from} 到{$is ->
        [yes] 内侧
        *[no] 外侧
        }的 {$to}。
hodgman-cross = 若穿过边界：输出交点
    .say = 它与{$side}边界交于 {$at}，输出该点。
hodgman-keep = 若 E 在内侧：输出 E
    .say = {$at} 在内侧，输出该点。
hodgman-done = 结束
    .say = 最后的输出就是多边形在窗口内的部分。
side-left = 左
side-right = 右
side-bottom = 下
side-top = 上
panel-cuts = 裁剪过程
column-end-a = P₁
column-end-b = P₂
column-code-a = c₁
column-code-b = c₂
column-side = 边界
column-p = p
column-q = q
column-q-over-p = q/p
column-t0 = t₀
column-t1 = t₁
column-input = 输入
column-output = 输出

## Transforms

stack-identity = M ← I
    .say = M 的初值是单位矩阵，顶点 P 仍在 {$from}。
stack-next = 依次对每个变换 Mᵢ
    .say = 第 {$number} 个变换是{$transform}。
    .live = {$number}
stack-multiply = M ← Mᵢ · M
    .say = 用新的矩阵左乘 M。现在 M 的行列式为 {$area}。
stack-apply = 对每个顶点：P′ ← M · P
    .say = 到目前为止的变换把顶点 {$from} 变为 {$corner}。
stack-normal = N′ ← (M 的逆转置) · N
    .say = 顶点 {$from} 最终变为 {$corner}。第一条边的法向量是 {$normal}，与该边成 {$angle}°。
transform-translate = 平移 {$by}
transform-rotate = 旋转 {$by}
transform-scale = 缩放 {$by}
transform-shear = 错切 {$by}
transform-numbered = {$number}. {$name}
transform-add = + {$name}
transform-remove = − 删除最后一个
panel-stack = 变换序列
panel-matrices = 矩阵
panel-journey = 顶点在各坐标系中的坐标
panel-frustum = 视域体（侧视）
column-transform = 变换
column-corner-after = 变换后的顶点
column-space = 坐标系
column-w = w
control-show-normal = 显示法向量
control-edit-stack = 允许增删变换
control-vertex = 顶点
control-bend = 从视域体到立方体
space-model = 模型
space-world = 世界
space-eye = 观察
space-clip = 裁剪
space-cube = 规范化设备
space-window = 屏幕
frustum-near = 近平面
frustum-far = 远平面

## Curves

casteljau-begin = P ← 控制点
    .say = 共有 {$count} 个控制点，接下来求曲线上 t = {$t} 处的点。
    .live = t = {$t}
casteljau-level = 当剩下的点多于一个时
    .say = 第 {$level} 层比上一层少一个点，共 {$count} 个。
    .live = 第 {$level} 层
casteljau-blend = 每个 Pᵢ ← (1 − t)·Pᵢ + t·Pᵢ₊₁
    .say = 在上一层的 P{$index} 与 P{$next} 之间插值，得 {$at}。
    .live = i = {$index}
casteljau-drop = 去掉最后一个点
    .say = 第 {$level} 层完成。
casteljau-return = 返回 P₀
    .say = 最后剩下的点 {$at} 就是曲线上的点。
panel-levels = 各层的点
panel-bernstein = Bernstein 基函数
panel-patch = 茶壶的一个曲面片
column-level = 层
column-weight = 权重
control-hull = 凸包
control-halvings = 细分次数
control-patch = 曲面片
control-patch-v = v
control-whole-teapot = 整个茶壶
panel-joint = 两段曲线的拼接
control-joint-angle = 连接点处的转角
control-joint-ratio = 长度比 λ
joint-positional = 仅 C⁰ 连续：切向量方向不同
joint-geometric = G¹ 连续而非 C¹ 连续：切向量方向相同，长度不同
joint-parametric = C¹ 连续：切向量相等
joint-no-tangent = 两个控制点重合，连接点处的切向量为零
