## Triangles and samples

panel-edge-fields = 边函数
panel-weights = 各顶点所对的面积
panel-corner-weights = 重心坐标
panel-samples = 一个像素的采样点
panel-gamma-curve = 伽马校正
column-edge-function = E
column-true-weight = λ′（表面上）
column-barycentric = λ（屏幕上）
edgefn-no-triangle = 画面中没有三角形。
edgefn-opposite = E{$corner}：从 {$from} 到 {$to} 的边
edgefn-samples = {$pixel} 各采样点的深度
edgefn-mean = 像素的颜色：{$color}
edgefn-linear = C（线性颜色）
edgefn-stored = G（存储的灰度级）
edgefn-encoded = 编码后
edgefn-proportional = 不编码
edgefn-level = 该像素：{$level}

## Shadow maps

shadow-pass = 对每个光源：所有纹素 D ← ∞
    .say = 第一遍从光源 {$light} 绘制，首先清空它的阴影图。
shadow-caster = 对从光源看到的每个多边形
    .say = 把 {$polygon} 画入阴影图。
    .live = {$polygon}
shadow-texel = 对每个纹素：D ← min(D, d)
    .say = 在纹素 {$texel} 处，{$polygon} 的深度 d = {$depth}，{$answer ->
        [yes] 小于 D = {$stored}，所以写入阴影图
        *[no] 不小于 D = {$stored}，所以保持原值
        }。
shadow-locate = 求该点所在的纹素及其深度 d
    .say = 从光源 {$light} 看，该点位于阴影图的 {$at}，深度为 {$depth}。
    .live = d = {$depth}
shadow-compare = S ← 满足 d − b ≤ D 的纹素比例
    .say = 偏移 b = {$bias}，光源 {$light} 的光到达该点的比例为 S = {$passed}。
    .live = S = {$passed}
shadow-off = 阴影未开启。请在“选项”中选择“阴影图”。
shadow-heading = d − b = {$depth} − {$bias} = {$tested}
shadow-lit = 受光
shadow-blocked = 阴影
shadow-far = 远 {$depth}
shadow-near = {$depth} 近
shadow-depth = 相对于光源的深度
shadow-surface = d（表面）
shadow-biased = d − b
panel-shadow-map = 阴影图
panel-shadow-side = 侧视图
shadow-side-map = 阴影图
panel-shadow-test = 阴影测试
panel-shadow-section = 沿一行纹素的深度
column-stored = 存储的深度 D

## Normal maps

bump-read = (x, y, z) ← 2·纹素 − 1
    .say = 法线贴图的纹素为 {$texel}，解码得切线空间中的法向量 {$local}。
    .live = {$local}
bump-tilt = N ← 单位化(x·T + y·B + z·N)
    .say = 扰动后的法向量为 {$normal}。
bump-none = 请点击一个带法线贴图且逐像素着色的表面。
bump-texel = 纹素
bump-local = 2·纹素 − 1
bump-scaled = x、y 乘以 {$scale}
bump-heights = 高度场及其法向量
bump-flat = 用同一组法向量计算光照的平面
bump-axes = 向右为 s，向上为 t
panel-tilt = 扰动后的法向量
panel-tangent-frame = 切线空间
panel-normal-map = 法线贴图
panel-relief = 高度与法向量

## The hierarchy

bvh-enclose = 建树：求这些面的包围盒
    .say = 包围盒 {$node} 含 {$count} 个面。
    .live = {$node}
bvh-leaf = 若面很少：成为叶结点
    .say = 包围盒 {$node} 中的面已足够少，成为叶结点。
bvh-sort = 沿分布最广的轴排序
    .say = 各面的中心沿 {$axis} 轴分布得最开，因此按 {$axis} 排序。
    .live = {$axis}
bvh-cost = 对每个划分位置：求代价
    .say = 按 {$first} 和 {$second} 划分，进入此盒的光线平均要测试 {$cost} 个面。
    .live = {$cost}
bvh-split = 按代价最小者，对两侧建树
    .say = 包围盒 {$node} 中的面分为两组，各有 {$first} 个和 {$second} 个，其中的光线平均需与面求交 {$cost} 次。
bvh-eye = 对每个像素的光线：根结点入栈
    .say = 像素 ({$x}, {$y}) 的光线从整个场景的包围盒开始。
    .live = ({$x}, {$y})
bvh-slabs = 弹出一个包围盒，做平板测试
    .say = 对包围盒 {$node}，光线最晚在 t = {$enter} 进入平板，最早在 t = {$leave} 离开平板。
    .live = {$node}
bvh-skip = 不相交或远于最近交点：跳过
    .say = 跳过包围盒 {$node} 及其全部内容：{$why ->
        [misses] 光线与它不相交
        [behind] 它在视点后方
        *[beyond] 它比最近的交点更远
        }。
bvh-push = 若不是叶结点：两个子结点入栈
    .say = 光线进入包围盒 {$node}，它的两个子结点入栈，等待测试。
bvh-meet = 若是叶结点：与其中的面求交
    .say = 光线与包围盒 {$node} 中的面求交。目前最近的交点在 t = {$nearest}。
    .live = {$nearest}
bvh-write = 按最近的交点给像素着色
    .say = 像素 ({$x}, {$y}) 完成：测试了 {$boxes} 个包围盒、{$surfaces} 个面。
bvh-entered = 已进入
bvh-skipped = 已跳过
bvh-waiting = 在栈中
bvh-stack = 栈（从栈顶起）：{$stack}
bvh-box = 包围盒 {$node}
bvh-slab = {$axis} 方向的平板
bvh-intervals = 光线位于各平板内的区间
bvh-no-overlap = 没有公共部分：不相交
bvh-no-split = 现在没有在划分包围盒。{$device ->
        [touch] 建树过程在时间轴的开头。
       *[mouse] 按 Home 回到建树过程。
    }
panel-boxes = 包围盒（俯视）
panel-hierarchy = 树
panel-splits = 尝试过的划分
panel-slabs = 平板测试
panel-tests = 每像素测试次数
control-boxes-slabs = 显示平板
column-first-side = n₁
column-second-side = n₂
column-cost = 代价
column-slab = 平板
column-enters = 进入
column-leaves = 离开
counter-surfaces = 面数
counter-boxes = 包围盒数

## Path tracing

path-pass = 对每一遍
    .say = 每个像素将得到它的第 {$number} 条路径。
    .live = {$number}
path-eye = 对每个像素：β ← 1；L ← 0
    .say = 像素 ({$x}, {$y}) 的第 {$number} 条路径从视点出发。
    .live = ({$x}, {$y})
path-hit = 当 β > 0：求下一个交点
    .say = 路径到达下一个交点（{$surface}），路径权重为 {$throughput}。
    .live = {$surface}
path-miss = 若没有交点：停止
    .say = 路径离开了场景。
path-emit = L ← L + β·Le（已计入的除外）
    .say = {$gains ->
        [yes] 该表面发光，贡献为 {$gain}
        *[no] 该表面发光，但上一交点的阴影测试线已将它计入
        }。
path-lamp = L ← L + β·ρ·D（阴影测试线）
    .say = {$gains ->
        [yes] 直接来自光源的光贡献 {$gain}
        *[no] 光源被挡或背向此处，没有贡献
        }。
path-scatter = 随机选方向继续；β ← β·ρ
    .say = 路径{$lobe ->
        [matt] 发生漫反射
        [mirror] 发生镜面反射
        [glass] 发生折射
        *[none] 被吸收
        }，路径权重变为 {$throughput}。
path-roulette = 以概率 p 存活；β ← β / p
    .say = 存活概率为 {$chance}，路径{$survives ->
        [yes] 存活，路径权重变为 {$throughput}
        *[no] 就此终止
        }。
path-write = 像素 ← 各条路径 L 的平均
    .say = 第 {$number} 条路径收集到 {$light}。像素 ({$x}, {$y}) 的平均值现在是 {$gain}。
path-heading = {$pixel} 的第 {$number} 条路径：L = {$light}
path-brightness = 辐射亮度 L
path-each = 每条路径
path-mean = 平均值
path-error = 误差 δ（标准差）
path-law = 斜率 −½
path-measured = 实测
path-no-noise = 这里一个像素的各条路径结果相同，所以没有噪声。
panel-path = 一条路径
panel-incoming = 入射光
incoming-caption = 各方向的 Li，圆周为地平线
incoming-directions = 圆点：该像素各条路径所取的方向
incoming-not-diffuse = 路径在这个像素处不发生漫反射。请选择一个漫反射表面。
panel-running-mean = 一个像素的平均值
panel-noise = 噪声
column-bounce = 交点
column-throughput = β
column-path-adds = 贡献
control-path-number = 路径
counter-paths = 路径数
counter-bounces = 反弹次数
