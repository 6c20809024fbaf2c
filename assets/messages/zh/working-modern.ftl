## A shadow map’s look-up

working-shadow =
    .depth = 该点到光源的深度。
    .bias-name = 偏移
    .bias = 为避免表面遮挡自身而留的余量。
    .biased = 用来与阴影图比较的深度。
    .stored = 纹素 {$texel} 存储的深度。
    .outcome = 依次看表中的纹素：若 d′ = d − 偏移不大于它存储的深度 z，就算通过，记 1。
    .total = 参与比较的纹素数。
    .passing = 光能通过的纹素数。
    .fraction = 到达该点的光所占的比例。

## A normal map

working-tilt =
    .texel = 法向贴图在该点的颜色。
    .tangent = 切向量。
    .bitangent = 副切向量。
    .normal = 表面原来的法向。
    .light = 指向光源的单位向量。
    .decoded = 把纹素 c 的各通道从 [0, 1] 映射到 [−1, 1]，得到切线空间中的法向 (x, y, z)。
    .world = 变换到世界空间：x、y、z 分别是沿 T、B、N 的分量。
    .length = 它的长度，接近于 1。
    .unit = 单位化后的新法向。
    .cosine = 新法向与光源方向夹角的余弦。

## The slab test

working-slabs =
    .aim = 光线方向向量的 {$axis} 分量。
    .length = 光线方向向量的长度。
    .origin = 光线起点的 {$axis} 坐标。
    .face = 包围盒一个面的 {$axis} 坐标。
    .direction = 光线的单位方向 D 等于所给的向量 v 除以它的长度。
    .enters = 光线从起点 O 出发。{$axis} 递增时，它从 {$axis} 较小的面进入这对平面之间，否则从较大的面进入。
    .leaves = 光线从 {$axis} 方向的另一个面离开。
    .last-entry = 光线进入了每一对平面之间，才算进入包围盒。
    .first-exit = 光线离开任何一对平面，就离开了包围盒。若这早于最晚的进入时刻，则不相交。
