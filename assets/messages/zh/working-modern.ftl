## What each line means in the working of the exercises on today's renderers. See working-raster.ftl for the style.

## A shadow map’s lookup

working-shadow =
    .depth = 该点到光源的深度
    .bias-name = 偏移
    .bias = 为避免自遮挡而留的余量
    .biased = 减去偏移，相当于把该点向光源移近一点。
    .stored = 纹素存储的深度
    .outcome = 依次测试各纹素：d′ 不大于存储的深度 D 时记 1，否则记 0。
    .total = 参与测试的纹素数
    .passing = 把测试结果相加，得到通过测试的纹素数。
    .fraction = 通过测试的纹素所占的比例，就是到达该点的光所占的比例。

## A normal map

working-tilt =
    .texel = 法线贴图的颜色
    .tangent = 切向量
    .bitangent = 副切向量
    .normal = 原来的法向量
    .light = 指向光源的单位向量
    .decoded = 把颜色的各通道从 [0, 1] 映射到 [−1, 1]，得到切线空间中的法向量 n。
    .world = 把 n 变换到世界空间，它的三个分量依次沿 T、B、N 方向。
    .length = 求这个向量的长度，它接近于 1。
    .unit = 除以长度，得到新的单位法向量。
    .cosine = 点积等于新法向量与 L 夹角的余弦。

## The slab test

working-slabs =
    .aim = 光线方向向量的分量
    .length = 方向向量的长度
    .origin = 光线起点的坐标
    .face = 包围盒一个面的坐标
    .direction = 把 v 除以它的长度，得到单位方向 D，这样 t 才表示距离。
    .enters = 沿光线 {$axis} 递增时，光线从 {$axis} 较小的面进入平板，否则从 {$axis} 较大的面进入。
    .leaves = 光线从相对的另一个面离开 {$axis} 平板。
    .last-entry = 光线进入了所有的平板，才算进入包围盒。
    .first-exit = 光线离开任何一个平板，就离开了包围盒。若这早于最后一次进入，则不相交。

working-path =
    .first = 从视点出发时的路径权重
    .reflectance = 该编号的交点处的反射率
    .emission = 表面的自发光辐射亮度
    .direct = 交点处的直接光照
    .other = 另一条路径的辐射亮度
    .count = 路径数
    .throughput = 每反射一次，路径权重就乘以路径所离开的表面的反射率。
    .probability = 存活概率取反射后的路径权重。
    .survivor = 存活路径的权重要除以 p，以补偿被终止的路径。
    .emitted = 自发光中有比例 β 到达视点。
    .reflected = 直接光照中有比例 ρ 被表面反射，其中又有比例 β 到达视点。
    .radiance = 路径的辐射亮度是各交点贡献之和。
    .mean = 像素值是各条路径的平均值。
