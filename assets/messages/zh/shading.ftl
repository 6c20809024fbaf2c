## The pixel inspector

panel-formula = 公式
panel-vectors = 向量
formula-heading = 像素 ({$x}, {$y})
formula-heading-flat = 像素 ({$x}, {$y})：只在面的中心计算一次光照
formula-heading-gouraud = 像素 ({$x}, {$y}) 插值得到 {$color}。下面是直接计算光照的结果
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
target-error = 平均相差 {$error} 级（共 255 级）。请调到 1.5 以下。
target-matched = ✓ 匹配成功。目标参数为 {$secrets}。

## One row

panel-profile = 一行上的光强
profile-x = x（第 {$y} 行）
profile-intensity = 光强
panel-section = x–z 剖面
section-caption = 第 {$y} 行的俯视剖面，越靠下越近
panel-hits = 像素的视线
column-hit = 交点

## Comparing

panel-compare = 对比
panel-costs = 代价
panel-scaling = 代价的增长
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
fates-arriving = 入射
fates-diffuse = 漫反射
fates-specular = 镜面反射
fates-transmitted = 透射
fates-absorbed = 吸收
fates-share = {$name}
    {$percent}%
fates-too-much = 离开的光多于入射的光，真实表面不会如此。

## The highlight

panel-spread = 高光的分布
spread-angle = α：V 与 R 的夹角（度）
spread-share = 与峰值之比
panel-grazing = 镜面反射率
grazing-angle = θ：入射角（度）
grazing-share = 反射率
grazing-model = Phong 模型
grazing-real = 真实表面（折射率 {$ior}）
panel-operations = 运算量
column-quantity = 量
column-operations = 每像素运算次数
operations-once = 全图只算一次
operations-total = 合计

## Gouraud shading

panel-gouraud = Gouraud 着色的步骤
gouraud-idle = 选择 Gouraud 着色，再单步到某个多边形。
