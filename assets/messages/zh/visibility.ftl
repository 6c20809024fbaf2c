## The rasterisers' pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

scan-background = 背景
scan-comparison = {$relation ->
        [nearer] z = {$z} 比 {$stored} 近
        [tie] z = {$z} 与 {$stored} 相等，相等时保留次序在前的多边形
        *[farther] z = {$z} 比 {$stored} 远
        }
scan-depth-say = 像素 ({$x}, {$y})：{$polygon} 在这里的深度是 z = {$z}。
scan-test-say = 像素 ({$x}, {$y})：{$comparison}，测试{$answer ->
        [yes] 通过
        *[no] 不通过
        }。
scan-store-say = 像素 ({$x}, {$y})：保存的深度由 {$stored} 变为 {$z}。
scan-span-say = {$count ->
        [0] 第 {$y} 行：x = {$left} 与 {$right} 之间没有像素中心，{$polygon} 在这里不填任何像素。
        [1] 第 {$y} 行：{$polygon} 从 x = {$left} 到 {$right}，包含像素 {$first} 的中心。
        *[other] 第 {$y} 行：{$polygon} 从 x = {$left} 到 {$right}，包含像素 {$first} 到 {$last} 的中心。
        }
scan-shade = I ← 着色(P, x, y)
    .say = 像素 ({$x}, {$y})：对 {$polygon} 着色，得到颜色 {$color}。
    .live = {$color}
scan-write = FB[x, y] ← I
    .say = 像素 ({$x}, {$y})：{$comparison}，所以 {$polygon} 取代{$holder}。
scan-keep = 否则舍弃该片元
    .say = 像素 ({$x}, {$y})：{$comparison}，所以 {$polygon} 被 {$holder} 遮挡。
scan-done = 结束
    .say = 图像绘制完成。

zbuffer-clear = FB ← 背景色，ZB ← −∞
    .say = 每个像素都置为背景色，深度置为 {$z}。
zbuffer-polygon = 对每个多边形 P
    .say = 轮到多边形 {$polygon}。
    .live = P = {$polygon}
zbuffer-row = 对 P 的每一行 y
    .say = {$polygon} 画到第 {$y} 行。
    .live = y = {$y}
zbuffer-span = 对 P 区段内的每个 x
    .say = {scan-span-say}
    .live = {$left} … {$right}
zbuffer-depth = z ← P 在 (x, y) 的深度
    .say = {scan-depth-say}
    .live = {$z}
zbuffer-test = 若 z > ZB[x, y]
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
zbuffer-store = ZB[x, y] ← z
    .say = {scan-store-say}

stages-transform = 把 P 变换到观察空间
    .say = 观察矩阵把 {$polygon} 的 {$count} 个顶点变换到观察空间，视线沿 −z 方向。
stages-cull = 若 P 是背面则跳过
    .say = {$answer ->
        [yes] {$polygon} 背向视点，被剔除。
        *[no] {$polygon} 未被剔除。
        }
stages-clip = 用近平面裁剪 P
    .say = {$count ->
        [0] 裁剪之后，{$polygon} 什么也不剩。
       *[other] 裁剪之后，{$polygon} 有 {$count} 个顶点。
        }
    .live = {$count} 个顶点
stages-project = 投影 P 并除以 w
    .say = {$answer ->
        [yes] 除以 w 后 {$polygon} 落到屏幕上，坐标对齐到 1/256 像素。
        *[no] {$polygon} 没有盖住任何像素中心，不必绘制。
        }
stages-idle = 打开“单步执行几何阶段”，再单步执行到某个多边形。
stages-no-polygon = 单步到某个多边形，即可看到它的各个阶段。
stages-near-plane = 近平面
stages-in-world = 世界空间中的顶点
stages-in-eye = 观察空间（俯视）
stages-facing = N·V > 0 时为正面
stages-clipped = 用近平面 z = {$near} 裁剪
stages-on-screen = 投影之后的规范化设备坐标

tables-buckets = 把多边形和边放入各行的桶
    .say = 把 {$count} 个多边形及其各条边，放入与之相交的第一条扫描线的桶中。
tables-row = 对每条扫描线 y
    .say = 扫描线移到第 {$y} 行。
    .live = y = {$y}
tables-enter = 激活桶 y 中的多边形
    .say = {$polygon} 从第 {$y} 行开始，加入活化多边形表。
tables-insert = 插入桶 y 中的边
    .say = 边 {$edge} 加入活化边表，x = {$crossing}，Δx = {$dx}，活化到第 {$last} 行为止。
tables-sort = 把活化边按 x 排序
    .say = {$count ->
        [0] 没有边与第 {$y} 行的扫描线相交。
        *[other] 把 {$count} 条活化边按 x 递增排序。
        }
    .live = {$count} 条边
tables-retire = 删除到第 y 行为止的边
    .say = 第 {$y} 行是边 {$edge} 的末行，把它从活化边表中删除。
    .live = {$edge}
tables-leave = 删除到第 y 行为止的多边形
    .say = 第 {$y} 行是 {$polygon} 的末行，把它从活化多边形表中删除。
tables-advance = 更新各边：x += Δx，z += Δz
    .say = 边 {$edge} {$way ->
        [up] 上移
        *[down] 下移
        }一行：加上 Δx = {$dx}，x 由 {$before} 变为 {$crossing}。
    .live = {$crossing}
reciprocal-advance = 更新各边：x += Δx，1/z += Δ(1/z)
    .say = {tables-advance.say}
    .live = {$crossing}
tables-many = 共 {$count} 个

scanline-clear = FB[·, y] ← 背景色，ZB ← −∞
    .say = 第 {$y} 行置为背景色，单行深度缓冲重置为 {$z}。
scanline-pair = 对 P 的边对之间的每个 x
    .say = {scan-span-say}
    .live = {$left} … {$right}
scanline-depth = z ← 起点深度，此后为 z + Δzₓ
    .say = 像素 ({$x}, {$y})：加上 Δzₓ = {$increment}，{$polygon} 的深度由 {$previous} 变为 {$carried}。
    .live = {$z}
reciprocal-depth = 1/z ← 1/z + 每像素的 Δ(1/z)
    .say = 像素 ({$x}, {$y})：加上 Δ(1/z) = {$increment}，{$polygon} 的 1/z 由 {$previous} 变为 {$carried}，故 z = {$z}。
    .live = z = {$z}
scanline-test = 若 z > ZB[x]
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
scanline-store = ZB[x] ← z
    .say = {scan-store-say}

onedepth-row = 对每一行 y
    .say = 轮到第 {$y} 行。
    .live = y = {$y}
onedepth-pixel = 对每个 x：ZB ← −∞
    .say = 像素 ({$x}, {$y})：唯一的深度变量重置为 {$z}。
    .live = x = {$x}
onedepth-cover = 对盖住 (x, y) 的每个多边形 P
    .say = {$answer ->
        [yes] {$polygon} 盖住了像素 ({$x}, {$y})。
        *[no] {$polygon} 没有盖住像素 ({$x}, {$y})。
        }
    .live = P = {$polygon}
onedepth-test = 若 P 的深度 > ZB
    .say = {scan-test-say}
    .live = {$z} {$sign} {$stored}
onedepth-store = ZB ← 深度，最近者 ← P
    .say = {scan-store-say}
    .live = ZB = {$z}
onedepth-write = FB[x, y] ← 着色(最近者)
    .say = 像素 ({$x}, {$y})：{$polygon} 最近，z = {$z}，只对它着色。
    .live = {$color}
onedepth-empty = 若没有则填背景色
    .say = 像素 ({$x}, {$y})：没有可见的多边形，显示背景色。

interval-pixels = {$count ->
        [1] 像素 {$first}
        *[other] 像素 {$first} 到 {$last}
        }
interval-range = {$first} – {$last}
interval-interval = 对相邻交点间的每个区间
    .say = {$count ->
        [0] {$pixels} 没有被覆盖，显示背景。
        [1] {$pixels} 只被一个多边形覆盖，不必算深度。
        *[other] 有 {$count} 个多边形覆盖{$pixels}。
        }
    .live = {$first} … {$last}
interval-winner = 求两端各自最近的 P
    .say = {$answer ->
        [yes] 在{$pixels} 上，取 {$winner} 为最近者。
        *[no] 像素 {$first} 处 {$winner} 最近，像素 {$last} 处却是 {$rival}：二者相互贯穿。
        }
    .live = {$winner}, {$rival}
interval-split = 若不同，则分割区间
    .say = 从像素 {$first} 起 {$rival} 比 {$winner} 更近，区间在此分割。
    .live = x = {$first}
interval-write = 否则对每个 x：FB[x, y] ← 着色(P)
    .say = 像素 ({$x}, {$y}) 的可见面是多边形 {$polygon}，直接着色，无需深度测试。
    .live = x = {$x}
edgefn-fan = 把 P 剖分成三角形
    .say = {$count ->
        [1] {$polygon} 是一个三角形。只有包围盒里的采样点可能在它内部。
        *[other] {$polygon} 切成 {$count} 个三角形。采样点落在奇数个三角形内，就在多边形内。
        }
edgefn-row = 对 P 的包围盒的每一行 y
    .say = 轮到 {$polygon} 的包围盒的第 {$y} 行。
    .live = y = {$y}
edgefn-functions = 对每个采样点：求三条边的 E
    .say = 在 {$at} 处，三个边函数为 {$v0}、{$v1}、{$v2}：在三角形{$answer ->
        [yes] 内
        *[no] 外
        }。
    .live = {$v0}, {$v1}, {$v2}
edgefn-outside = 若在三角形外，跳过该点
    .say = 像素 ({$x}, {$y})：采样点在多边形之外。
edgefn-weights = 对每个顶点：λ ← E / S
    .say = {$at} 处的重心坐标为 {$v0}、{$v1}、{$v2}。
    .live = {$v0}, {$v1}, {$v2}
counter-edge-functions = 边函数求值次数

gouraud-heading = Gouraud 明暗处理：
gouraud-average = 1 · 求顶点的平均法向量
    .say = {$answer ->
        [yes] 共用该顶点的各面的法向量取平均并单位化，得 {$normal}。
        *[no] 模型给定该顶点的法向量为 {$normal}。
        }
    .live = {$normal}
gouraud-light = 2 · 计算顶点光强
    .say = 由光照模型算得该顶点的光强为 {$intensity}。
    .live = {$intensity}
gouraud-edges = 3 · 沿边插值
    .say = 第 {$y} 行：沿两条边插值，得区段左端的光强为 {$left}，右端为 {$right}。
    .live = {$left}, {$right}
gouraud-blend = 4 · 沿扫描线插值
    .say = 像素 ({$x}, {$y}) 位于区段的 {$t} 处，光强为 {$intensity}。
    .live = {$intensity}

## Panels

panel-picture = 图像
panel-depth = 深度缓冲
panel-id = 多边形编号
panel-overdraw = 重复绘制
panel-code = 伪代码
panel-counters = 计数
panel-history = 像素历史
panel-stages = 几何阶段
panel-depth-row = 单行深度缓冲
panel-edges = 活化边表
panel-polygons = 活化多边形表
panel-buckets = 边表（Y 桶）
panel-intervals = 区间
panel-world = 场景
tables-plane = 各多边形在观察空间中的平面方程为 ax + by + cz + d = 0。
panel-row-rays = 一行像素的视线
row-rays-caption = 观察空间中的第 {$y} 行（俯视）
row-rays-screen = 屏幕
panel-z-graph = z 沿扫描线的变化
panel-reciprocal-graph = 1/z 沿扫描线的变化
row-graph-straight = 两端点的连线
row-graph-empty = 没有多边形与第 {$y} 行相交。
column-device-x = xₙ
column-device-y = yₙ
column-screen-x = xₛ
column-screen-y = yₛ
control-outlines = 真实边界
choice-auto = 自动
choice-on = 开
choice-off = 关
column-edge = 边
column-x = x
column-y = y
column-z = z
column-dx = Δx
column-dz = Δz
column-reciprocal = 1/z
column-d-reciprocal = Δ(1/z)
column-a = a
column-b = b
column-c = c
column-d = d
column-last-row = 末行
column-polygon = 多边形
column-polygons = 多边形
column-edges = 边
column-row = 行
column-corner = 顶点
column-pixels = 像素
column-covering = 覆盖的多边形数
column-seen = 可见面
column-work = 工作量
column-so-far = 到目前为止
column-outcome = 结果
control-counters-listed = 列出的计数
choice-all-counters = 全部
choice-lighting-counters = 光照
choice-sample-counters = 深度与着色
choice-ray-counters = 光线
counter-depth-bytes = 深度存储（字节）
counter-depths = 深度计算次数
counter-shadings = 着色次数
counter-lightings = 光照计算次数
counter-divisions = 纹理除法次数
counter-multiplications = 纹理乘法次数
counter-additions = 纹理加法次数
legend-far = 远 {$z}
legend-near = {$z} 近
hint-pick-pixel = 请点击图像中的一个像素。
history-heading = {$count ->
        [0] 没有多边形盖住像素 ({$x}, {$y})。
        *[other] 像素 ({$x}, {$y})，按绘制顺序：
        }
history-won = 写入 {$color}
history-lost = 未通过测试
control-render-order = 绘制顺序
choice-as-given = 原顺序
choice-reversed = 逆序
choice-near-first = 由近到远
choice-far-first = 由远到近
compare-parallel = 平行投影
compare-perspective = 透视投影
panel-active-chain = 活化边链表
column-ymax = ymax
control-fractions = 用分数表示
