## Lines and circles

dda-slope = m ← Δ副轴 / |Δ主轴|；v ← 起点
    .say = 直线沿 {$major} 方向更长。沿它每走一步，{$minor} 变化 {$slope}。
    .live = m = {$slope}
dda-round = 对 v 四舍五入
    .say = {$minor} = {$value}，四舍五入得像素 ({$x}, {$y})。
dda-add = v ← v + m
    .say = {$minor} 变为 {$value}。
    .live = {$value}
bresenham-begin = d ← 2b − a
    .say = 直线沿 {$major} 走 a = {$long}，沿 {$minor} 走 b = {$short}，所以 d 的初值是 {$value}。
    .live = a = {$long}, b = {$short}
bresenham-test = 若 d ≥ 0
    .say = d = {$value}：{$answer ->
        [yes] 直线已到达中点，{$minor} 也走一步
        *[no] 直线未到中点，{$minor} 不变
        }。
    .live = d = {$value}
bresenham-turn = 副轴走一步；d ← d − 2a
    .say = {$minor} 走一步，d 减为 {$value}。
bresenham-advance = 主轴走一步；d ← d + 2b
    .say = {$major} 走一步，到 ({$x}, {$y})，d = {$value}。
    .live = d = {$value}
circle-begin = (x, y) ← (0, r);  d ← 1 − r
    .say = 半径是 {$radius}，d 的初值是 {$value}。x 和 y 从圆心算起。
    .live = r = {$radius}
circle-loop = 重复，直到 x ≥ y
    .say = 轮到 ({$x}, {$y})。
    .live = ({$x}, {$y})
circle-plot = 画出它的八个对称点
    .say = 在八个八分圆上画出 ({$x}, {$y})。
circle-test = 若 d < 0
    .say = d = {$value}：中点在圆{$answer ->
        [yes] 外，y 减 1
        *[no] 内，y 不变
        }。
    .live = d = {$value}
circle-across = 则 d ← d + 2x + 3；x + 1
    .say = 下一个像素是 ({$x}, {$y})，d = {$value}。
circle-inward = 否则 d ← d + 2(x − y) + 5；x + 1，y − 1
    .say = 下一个像素是 ({$x}, {$y})，d = {$value}。
lines-loop = 对主轴上的每一步 k
    .say = 沿 {$major} 的第 {$k} 步，共 {$long} 步。
    .live = k = {$k}
lines-plot = 画出像素
    .say = 画出像素 ({$x}, {$y})。
    .live = ({$x}, {$y})
lines-done = 结束
    .say = 最后一个像素是 ({$x}, {$y})。
lines-midpoint = 中点
panel-decisions = 判别式
column-k = k
column-decision = d
column-unrounded = v

## Clipping

outcodes-codes = 重复：求 A、B 的编码
    .say = A {$from} 的编码是 {$first}，B {$to} 的编码是 {$second}。
outcodes-accept = 若都为 0：接受
    .say = 保留从 {$from} 到 {$to} 的线段。
outcodes-reject = 若有公共位：舍弃
    .say = 两个编码都含 {$common}：两端在同一条边之外，整段舍弃。
outcodes-choose = 取窗外的端点及其最低位
    .say = {$at} 在{$side}边界之外。
    .live = {$side}
outcodes-cut = 把该端点移到该边界上
    .say = 直线与{$side}边界交于 {$at}，以它为新的端点。
barsky-begin = t0 ← 0;  t1 ← 1
    .say = 直线从 t = 0 处的 {$from} 到 t = 1 处的 {$to}。
barsky-side = 对每条边界：内侧即 p·t ≤ q
    .say = 对{$side}边界，p = {$p}，q = {$q}。
    .live = {$p}, {$q}
barsky-parallel = 若 p = 0：全在内侧或全在外侧
    .say = 直线平行于{$side}边界，且在它的{$was ->
        [yes] 内侧
        *[no] 外侧
        }。
barsky-enter = 若 p < 0：t0 ← max(t0, q/p)
    .say = 直线在 t = {$t} 处进入{$side}边界，t0 = {$t0}。
    .live = {$t0}
barsky-leave = 若 p > 0：t1 ← min(t1, q/p)
    .say = 直线在 t = {$t} 处离开{$side}边界，t1 = {$t1}。
    .live = {$t1}
barsky-reject = 一旦没有剩余的 t，就舍弃
    .say = 直线没有哪一段同时在各边界的内侧，整段舍弃。
barsky-accept = 保留 t0 到 t1 的一段
    .say = t 从 {$t0} 到 {$t1}：保留从 {$from} 到 {$to} 的线段。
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
panel-cuts = 计算过程
column-end-a = A
column-end-b = B
column-code-a = 编码
column-code-b = 编码
column-side = 边界
column-p = p
column-q = q
column-q-over-p = q/p
column-t0 = t0
column-t1 = t1
column-input = 输入
column-output = 输出

## Transforms

stack-identity = M ← I
    .say = 还没有任何变换。标出的顶点在 {$from}。
stack-next = 依次对每个变换 T
    .say = 轮到第 {$number} 个：{$transform}。
    .live = {$number}
stack-multiply = M ← T · M
    .say = 它的矩阵乘在左边。现在 M 把面积乘以 {$area}。
stack-apply = 每个顶点 p 变为 M · p
    .say = {$from} 到了 {$corner}。
stack-normal = N ← M 的逆转置 · N
    .say = {$from} 最终到 {$corner}。第一条边的法向是 {$normal}，与该边成 {$angle}°。
transform-translate = 平移 {$by}
transform-rotate = 旋转 {$by}
transform-scale = 缩放 {$by}
transform-shear = 错切 {$by}
transform-numbered = {$number}. {$name}
transform-add = + {$name}
transform-remove = − 删除最后一个
panel-stack = 变换序列
panel-matrices = 矩阵
panel-journey = 一个顶点的历程
panel-frustum = 视域体（侧视）
column-transform = 变换
column-corner-after = 变换后的顶点
column-space = 坐标系
column-w = w
control-show-normal = 显示法向
control-edit-stack = 允许增删变换
control-vertex = 顶点
control-bend = 变形为立方体
space-model = 模型
space-world = 世界
space-eye = 视点
space-clip = 裁剪
space-cube = 除以 w
space-window = 窗口
frustum-near = 近
frustum-far = 远

## Curves

casteljau-begin = P ← 控制点
    .say = 共有 {$count} 个控制点，t = {$t}。
    .live = t = {$t}
casteljau-level = 当剩下不止一个点
    .say = 第 {$level} 层比上一层少一个点，共 {$count} 个。
    .live = 第 {$level} 层
casteljau-blend = 每个 Pi ← (1 − t)·Pi + t·Pi+1
    .say = 在 P{$index} 到 P{$next} 的线段上取 {$at}。
    .live = i = {$index}
casteljau-drop = 去掉最后一个点
    .say = 第 {$level} 层完成。
casteljau-return = 返回 P0
    .say = 剩下的唯一一点是 {$at}。
panel-levels = 各层的点
panel-bernstein = Bernstein 基函数
panel-patch = 茶壶的一个曲面片
column-level = 层
column-weight = 权重
control-hull = 凸包
control-halvings = 二分次数
control-patch = 曲面片
control-patch-v = v
control-whole-teapot = 整个茶壶
