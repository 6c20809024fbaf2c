## What each line means in the working of the exercises on ray tracing and radiosity. See working-raster.ftl for the style.

working-refraction =
    .from = 入射一侧的折射率
    .into = 另一侧的折射率
    .incidence = 入射角
    .reflection = 由反射定律，反射角等于入射角。
    .sine = 由折射定律解出折射角的正弦，其中 n₁ 是入射一侧介质的折射率。
    .refraction = 取反正弦得到折射角。如果正弦大于 1，则发生全反射。
working-ray-tree =
    .glass-kr = 玻璃的反射系数
    .glass-kt = 玻璃的透射系数
    .mirror-kr = 镜面的反射系数
    .eye = 光线 E 的权重
    .least = 继续跟踪所需的最小权重
    .background = 背景光强
    .local = 光线 {$ray} 交点处的局部光照
    .on-glass = 玻璃上的交点数
    .on-mirror = 镜面上的交点数
    .hits = 第 {$level} 层中与{$surface}相交的光线数
    .weight = 父光线 {$parent} 与{$surface}相交。用它的权重乘以该表面的反射系数（反射光线）或透射系数（透射光线）。
    .count = 玻璃上的每个交点产生两条光线，镜面上的产生一条，其余光线没有子光线。
    .count-heavy = 玻璃至多产生两条光线，镜面至多一条。先算出每条光线的权重，再统计不小于最小权重的条数。
    .miss = 不与物体相交的光线返回背景光强。
    .leaf = {$cut ->
        [depth] 光线树已到最后一层，所以这条光线只返回局部光照。
        [weight] 子光线的权重都小于最小权重，所以这条光线只返回局部光照。
       *[none] 漫反射表面不再产生光线，所以这条光线只返回局部光照。
    }
    .returns = 把每条子光线的光强乘以{$surface}的相应系数，再加上局部光照。{$cut ->
        [weight] 另一条子光线的权重小于最小权重，所以没有跟踪。
       *[none] {""}
    }
working-radiosity =
    .area = 面片的面积
    .reflectance = 面片的反射率
    .emission = 面片的自发光
    .factor = 矩阵中的形状因子
    .start = 初值，等于自发光
    .reciprocity = 由互易关系，面片 {$i} 与面片 {$j} 之间，两个方向上面积与形状因子的乘积相等。
    .rest-of-row = 把从面片 {$i} 出发的其余形状因子相加。
    .row-sum = 房间是封闭的，所以整行之和为 1。
    .arriving = 把其余各面片的辐射度乘以 {$i} 行中对应的形状因子再求和，得到面片 {$i} 的入射光 H。上标是迭代的轮数。{$solver ->
        [jacobi] Jacobi 迭代中，所有的 B 都取上一轮的值。
       *[other] 本轮已更新的面片取新的 B，其余面片仍取上一轮的 B。
    }
    .gathered = 面片的辐射度等于自发光加上入射光的 ρ 倍。
    .power = 面片的未发射功率 P 等于面积乘以未发射辐射度。上标是已发射的次数。
    .shooter = 由未发射功率最大的面片发射。
    .spent = 发射面片把未发射辐射度全部发出，自己接收不到。
    .received = 面片 {$j} 把这次反射的光加到原有的未发射辐射度上。所用的形状因子在 {$j} 行 {$i} 列，上标是已发射的次数。
    .total = 每次的增量都同时加到 B 和 ΔB 上，所以面片的辐射度等于已发射的部分加上未发射的部分。
