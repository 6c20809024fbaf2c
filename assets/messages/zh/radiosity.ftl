## Radiosity's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

radiosity-emit = 每个面片：B ← E
    .say = 场景被分成 {$patches} 个面片，起初每个面片只有自身发出的光。
radiosity-lights = B ← ρ·(直接光照)
    .say = 场景中没有发光面，因此先由光源发射一次。到达面片的光有 {$left} 被反射。
radiosity-face = 绘制 i 的半立方体的各个面
    .say = 面片 {$i}：把场景画到半立方体的{$face}上，其中各可见面片的形状因子合计为 {$part}。
    .live = {$face}：{$part}
radiosity-row = Fij ← 看到 j 的各单元的 ΔF 之和
    .say = 矩阵的第 {$i} 行已求出：{$cells} 个单元给出 {$seen} 个形状因子，其和为 {$sum}。
    .live = Σ = {$sum}
radiosity-cast = Fij ← 从 i 发出的光线中击中 j 的比例
    .say = 矩阵的第 {$i} 行已求出：{$cells} 条光线给出 {$seen} 个形状因子，其和为 {$sum}。
    .live = Σ = {$sum}
radiosity-centres = Fij ← Aj·cos θi·cos θj / πr²
    .say = 按中心到中心估计矩阵的第 {$i} 行：{$seen} 个形状因子，其和为 {$sum}。
    .live = Σ = {$sum}
radiosity-done = 结束
    .say = {$outcome ->
        [dark] 没有光照到任何面片的正面。请移动光源，或把多边形翻转过来。
        [slow] 已放弃，残差仍有 {$left}：表面吸收的光太少，请减小 kd。
        [runaway] 已放弃：各行之和大于 1，光能无限增长。
        *[solved] 求解完成：残差为输入光能的 {$left}，已小于 {$goal}。
        }

shoot-repeat = 当未发射的光还足够多时
    .say = 还有 {$left} 的光未发射，多于 {$goal}，因此进行第 {$shot} 次发射。
    .live = {$left}
shoot-pick = i ← ΔB·A 最大的面片
    .say = 第 {$shot} 次发射：面片 {$i} 未发射的光最多，ΔB = {$value}。
    .live = i = {$i}
shoot-receive = 每个 j：Bj, ΔBj += ρj·ΔBi·Fij·Ai/Aj
    .say = 面片 {$i} 的光有 F = {$factor} 落在面片 {$j} 上，使它的 B 和 ΔB 增加 {$gain}。
    .live = j = {$j}
shoot-spent = ΔBi ← 0
    .say = 第 {$shot} 次发射：面片 {$i} 照亮了 {$seen} 个面片，还有 {$left} 的光未发射。

gather-repeat = 当残差还较大时
    .say = 残差为 {$left}，大于 {$goal}，因此进行第 {$sweep} 轮迭代。
    .live = {$left}
gather-copy = B′ ← B
    .say = 第 {$sweep} 轮只读取这份辐射度的副本，所以恰好增加一次反射。
gather-patch = 对每个面片 i
    .say = 第 {$sweep} 轮：轮到面片 {$i}，它的 B = {$value}。
    .live = i = {$i}
gather-lamps = 对小光源 j：Fij ← Fji·Aj/Ai
    .say = 面片 {$i}：小光源占的单元太少，所以由它们自己的行按互易关系得出 {$reciprocal}，代替 {$drawn}。
    .live = {$reciprocal}
gather-sum = H ← Σ Fij·Bj
    .say = 面片 {$i} 从它看到的各面片的最新辐射度收集到 H = {$value}。
    .live = {$value}
jacobi-sum = H ← Σ Fij·B′j
    .say = 面片 {$i} 从它看到的各面片上一轮的辐射度收集到 H = {$value}。
    .live = {$value}
gather-set = Bi ← Ei + ρi·H
    .say = 第 {$sweep} 轮：面片 {$i} 的辐射度从 {$old} 变为 {$new}。
gather-sweep = 残差 ← Σ Ai·|Bi 的变化|
    .say = 第 {$sweep} 轮使解改变了输入光能的 {$left}。

hemicube-top = 顶面
hemicube-north = 第一个侧面
hemicube-east = 第二个侧面
hemicube-south = 第三个侧面
hemicube-west = 第四个侧面

## Panels

panel-unshot = 未发射的光
panel-factor-row = 矩阵的一行（画在场景上）
panel-bounces = 逐次反射
panel-gathered = 面片的光来自何处
panel-hemicube = 展开的半立方体
panel-hemicube-standing = 场景中的半立方体
panel-deltas = 微形状因子
panel-matrix = 形状因子矩阵
panel-reciprocity = 互易关系
panel-balance = 能量平衡
panel-residual = 残差
panel-pair = 两个面片
panel-pair-terms = 形状因子的计算
panel-pair-plot = F 随高度的变化

control-patch-mesh = 显示面片网格
control-bounce-alone = 单独显示每次反射
control-cells-summed = 已累加的单元（%）
control-pair-gap = j 的高度
control-pair-shift = j 的平移
control-pair-tilt = j 的倾角
control-pair-side = j 的边长
control-pair-elements = 每边的微元数

column-patch-j = 面片 j
column-fij = Fij
column-fji = Fji
column-ai-fij = Ai·Fij
column-aj-fji = Aj·Fji
column-bj = Bj
column-seen-object = 来自
column-seen-patches = 面片数
column-sum-fij = Σ Fij
column-of-arriving = 占 H
column-light = 光能
column-of-emitted = 占输入的比例
column-form-factor = 形状因子
column-factor-value = 数值

counter-patches = 面片数
counter-factor-rows = 已求出的 F 的行数
counter-shots = 发射次数
counter-sweeps = 迭代轮数
counter-hemicube-cells = 半立方体单元数
counter-factor-rays = 形状因子光线数

hint-pick-patch = 请在图像中点击一个表面。
unshot-only-shooting = 只有发射法才记录未发射的光。
unshot-caption = {$gain ->
        [1] 未发射 {$left}
        *[other] 未发射 {$left}，亮度 × {$gain}
        }
factor-row-caption = 第 {$i} 行：Σ F = {$sum}
factor-row-unmeasured = 第 {$i} 行还没有求出
study-too-large = 面片数不超过 {$limit} 时才能同时运行各种解法。
bounces-up-to = {$count ->
        [0] 自身发光
        *[other] 前 {$count} 次反射：{$share}
        }
bounces-alone = 第 {$count} 次反射：{$share}
bounces-all = 全部反射
bounces-rest = 其余各次反射：{$share}
hemicube-not-used = 当前的形状因子不是用半立方体求出的。
hemicube-total = {$stations ->
        [1] 面片 {$i}：{$cells} 个单元，Σ F = {$sum}
        *[other] 面片 {$i} 的这一行取 {$stations} 个半立方体的平均。第一个：Σ F = {$sum}
        }
hemicube-adds = 这个单元看到面片 {$j}：加上 ΔF = {$delta} 后 F({$i}, {$j}) = {$factor}。目前 Σ F = {$sum}。
hemicube-loses = 这个单元看不到任何面片的正面，它的 ΔF = {$delta} 不计入。目前 Σ F = {$sum}。
deltas-total = 顶面 {$top} + 4 个侧面 × {$side} = {$all}
matrix-empty = 还没有求出任何一行。
matrix-sum = 已求出 {$rows} 行，每行之和为 {$low}。
matrix-sums = 已求出 {$rows} 行，各行之和在 {$low} 到 {$high} 之间。
matrix-from = 从面片 i
matrix-to = 到面片 j
room-part =
    .light-source = 光源
    .floor = 地面
    .ceiling = 天花板
    .left-wall = 左墙
    .right-wall = 右墙
    .back-wall = 后墙
    .front-wall = 前墙
    .block = 方块
    .short-block = 矮方块
    .tall-block = 高方块
    .mirror-sphere = 镜面球
    .glass-sphere = 玻璃球
reciprocity-heading = 面片 i = {$i}，面积为 {$area}
balance-absorbed = 被吸收
balance-escaped = 逸出场景
balance-unshot = 未发射
balance-residual = 残差
balance-total = 合计
residual-x = 计算量（折合迭代轮数）
residual-y = 残差
gathered-back = 这是多边形的背面。背面吸收全部的光，所以是黑色的。
gathered-held = 面片 {$i}
gathered-pixel = 像素处的入射光 H 由相邻面片插值得到：{$e} + {$rho} · {$h} = {$color}
gathered-lights = 光源
gathered-object = 物体 {$number}
pair-summed = Fij，{$n}×{$n} 微元求和
pair-closed-form = Fij，解析解
pair-contour = Fij，精确积分
pair-back = Fji，精确积分
pair-exact = Fij，精确值

## Problems, and the mistake

problem-reflectance = color × kd 为 {$found}，但辐射度方法要求每个通道的反射率都小于 1，否则光永远不会衰减；请减小 kd 或调暗颜色
problem-nothing-shines = 场景中没有任何光；请把某个物体的 emit 设为大于 0，或添加一个 [[light]]
problem-matrix-too-large = 收集法要保存整个矩阵，最多只能有 {$limit} 个面片，而现在有 {$found} 个；请减少面片，或改用 solver = "shooting"
mistake-centre-form-factors = 按中心到中心计算形状因子
    .symptom = 墙角发亮，整个房间过亮，因为 F 的各行之和大于 1。
    .cure = 对相距较近的面片要做积分，例如用半立方体或大量光线。
panel-patches = 面片
column-patch = 面片
column-area = A
column-rho = ρ
column-emission = E
column-radiosity = B
column-unshot = ΔB
