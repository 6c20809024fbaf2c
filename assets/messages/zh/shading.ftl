## The pixel inspector

panel-formula = 公式
panel-vectors = 向量
formula-heading = 像素 ({$x}, {$y})
formula-heading-flat = 像素 ({$x}, {$y})：只在面的中心计算一次光照
formula-heading-gouraud = 像素 ({$x}, {$y})：Id 与 Is 由顶点插值得到
formula-heading-sample = 像素 ({$x}, {$y})：其中一个采样点
formula-heading-face = {$polygon} 的中心，所有像素共用这一次光照
formula-heading-corner = {$polygon} 的一个顶点
formula-mean = 像素的 {$count} 个采样点的平均值是 {$color}
vectors-not-yet = 还没有求出 N 和 V。
vectors-no-hit = 光线尚未与表面相交，无需计算光照。
picture-paused = 绘制已暂停，浅淡的部分尚未绘制。
formula-color = {$heading}  ·  C = {$color}
formula-background = 像素 ({$x}, {$y}) 上没有多边形，无需计算光照。
formula-no-light = 场景中没有光源。
formula-term = {$name}：{$value}
formula-emitted = 自发光
formula-ambient = 环境光
formula-diffuse = 漫反射
formula-specular = 镜面反射
formula-surroundings = 反射与透射
formula-lobe = 漫反射 + 镜面反射

## The geometry of lighting

panel-dot-product = 点积
panel-lambert = Lambert 余弦定律
panel-construction = 作图
geometry-not-yet = 图中的向量尚未求出。
lambert-width = 宽度 1
lambert-footprint = 受照宽度 1 / cos θ = {$width}
lambert-caption = 单位面积接收的光：cos θ = {$fraction}
lambert-behind = 光源在表面的背后。
construction-mirror = 能把 L 反射到 V 的镜面

## The world view

world-eye = 视点
world-light = 光源
world-light-numbered = 光源 {$number}

## Studies

panel-terms = 逐项分解
terms-ambient = 环境光
terms-diffuse = + 漫反射
terms-specular = + 镜面反射
terms-sum = = 总和
panel-grid = 参数网格
control-grid-across = 横向
control-grid-down = 纵向
choice-ka = ka
choice-kd = kd
choice-ks = ks
choice-n = n
panel-target = 匹配目标
control-target-number = 目标编号
target-wanted = 目标
target-yours = 你的
target-error = 两幅图的均方根误差为 {$error} 级（共 255 级），小于 1.5 即为匹配。
target-matched = ✓ 匹配成功。目标参数为 {$secrets}。

## One row

panel-profile = 一行上的光强
profile-x = x（第 {$y} 行）
profile-intensity = 光强
panel-section = x–z 剖面
section-caption = 第 {$y} 行的俯视剖面，视点在下方
panel-hits = 像素的视线
column-hit = 交点

## Comparing

panel-compare = 对比
panel-costs = 开销
panel-scaling = 开销的增长
control-compare-mode = 对比方式
control-compare-wipe = 分界位置
choice-side-by-side = 并排
choice-wipe = 擦除
choice-difference = 差异
compare-nothing = 在“探索”中点击“固定为 A”，再随意修改。
compare-summary = {$count ->
        [0] {$first} 与 {$second}：没有像素不同
        *[other] {$first} 与 {$second}：{$count} 个像素不同
        }
compare-sides = ← {$first}   ·   {$second} →
compare-levels = {$count} 级
control-scaling-against = 自变量
control-scaling-measure = 统计量
choice-polygon-count = 多边形数
choice-pixel-count = 像素数
choice-depths = 深度计算次数
choice-shadings = 着色次数
choice-depth-bytes = 深度存储（字节）
choice-steps = 伪代码步数

## What light does

panel-fates = 光的去向
column-fate = 光
column-red = 红
column-green = 绿
column-blue = 蓝
fates-arriving = 入射光
fates-diffuse = 漫反射
fates-specular = 镜面反射
fates-transmitted = 透射
fates-absorbed = 吸收
fates-share = {$name}
    {$percent}%
fates-too-much = 离开的光多于入射的光，真实表面不会如此。
fates-highlight = 镜面反射包含高光，其系数 ks = {$ks}。

## The highlight

panel-spread = 高光的分布
spread-angle = α：V 与 R 的夹角（度）
spread-share = 与峰值之比
spread-half = {$angle}° 处降为峰值的一半
panel-grazing = 镜面反射率
grazing-angle = θ：入射角（度）
grazing-share = 反射率
grazing-model = ks：Phong 模型
grazing-real = F：真实表面（折射率 {$ior}）
panel-operations = 运算量
column-quantity = 量
column-operations = 每像素运算次数
operations-once = 全图只算一次
operations-total = 合计

## Gouraud shading

panel-gouraud = Gouraud 明暗处理的步骤
gouraud-idle = 请选择 Gouraud 明暗处理，再单步执行到某个多边形。
panel-row-normals = 一行上的法向量
row-normals-caption = 第 {$y} 行的剖面，视点在上方
row-normals-none = Gouraud 明暗处理只在顶点处使用法向量

## Inside shade: the Phong model, a term at a time

phong-heading = shade(P, x, y)：
phong-color = C ← 颜色 × 纹素，G ← 光泽
    .say = {$textured ->
        [yes] 表面的颜色乘以纹素，得 C = {$color}。
        *[no] 表面的颜色是 C = {$color}。
        }{$glossed ->
        [yes] 光泽贴图给出 G = {$gloss}。
        *[no] {""}
        }
    .live = C = {$color}
phong-ambient = Iamb ← ka·C·Ia
    .say = 环境光项与光源无关：Iamb = {$ka} × {$color} × {$ia} = {$ambient}。
    .live = {$ambient}
phong-normal = N ← 法向量，V ← 指向视点
    .say = 点 {$point} 处的单位法向量为 N = {$normal}，指向视点的单位向量为 V = {$view}。
    .live = N = {$normal}
phong-toward = 对每个光源：L ← 指向光源
    .say = 指向光源 {$light} 的单位向量为 L = {$l}，到达该点的光强为 Il = {$il}。
    .live = L = {$l}
phong-facing = cos θ ← N·L
    .say = N·L = {$n_dot_l}，所以光源 {$light} {$side ->
        [front] 在
        *[behind] 不在
        }表面的正面一侧。
    .live = {$n_dot_l}
phong-diffuse = 若 cos θ > 0：Id += Il·kd·cos θ
    .say = {$side ->
        [front] 光源 {$light} 加上漫反射光 {$il} × {$k} × {$facing} = {$diffuse}。
        [through] 光源 {$light} 从背面透过来，以 kdt 代替 kd：{$il} × {$k} × {$facing} = {$diffuse}。
        *[behind] 光源 {$light} 不在表面的正面一侧，所以没有漫反射光。
        }
    .live = {$diffuse}
phong-mirror = R ← 2(N·L)N − L
    .say = 作 L 关于 N 的对称向量，得镜面反射方向 R = {$axis}。
    .live = {$axis}
phong-halfway = H ← (L + V) / |L + V|
    .say = 平分 L 与 V 夹角的半角向量为 H = {$axis}。
    .live = {$axis}
phong-r-dot-v = cos α ← max(R·V, 0)
    .say = max(R·V, 0) = {$cosine}。视点正好在 R 方向时它是 1。
    .live = {$cosine}
phong-n-dot-h = cos β ← max(N·H, 0)
    .say = max(N·H, 0) = {$cosine}。H 正好沿着 N 时它是 1。
    .live = {$cosine}
phong-specular = 若 cos θ > 0：Is += Il·ks·(上述余弦)ⁿ
    .say = {$shines ->
        [yes] n = {$n}，光源 {$light} 加上高光 {$il} × {$ks} × {$cosine}ⁿ = {$specular}。
        *[no] 光源 {$light} 不在表面的正面一侧，所以没有高光。
        }
    .live = {$specular}
phong-terms = 返回 Iamb + Id·C + Is·G
    .say = 各项相加：环境光 {$ambient} + 漫反射 {$diffuse} + 镜面反射 {$specular}{$others ->
        [yes] {" "}+ 自发光、反射与透射 {$rest}
        *[no] {""}
        } = {$color}。
    .live = {$color}
