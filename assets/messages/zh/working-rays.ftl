## What each line of working means in the exercises on ray tracing and radiosity. A hint shows these too, so none gives
## an answer away.

working-refraction =
    .from = 入射一侧介质的折射率。
    .into = 表面另一侧介质的折射率。
    .incidence = 入射角，从法线量起。
    .reflection = 由反射定律，反射光线在法线的另一侧，反射角等于入射角。
    .sine = 由折射定律解出折射角的正弦，其中 η₁ 是入射一侧介质的折射率。
    .refraction = 折射角的正弦就是这个值。只有它大于 1 时才发生全反射，没有折射光线。
working-ray-tree =
    .glass-kr = 玻璃的反射系数。
    .glass-kt = 玻璃的透射系数。
    .mirror-kr = 镜面的反射系数。
    .eye = 视线的权重。
    .least = 发出一条光线所需的最小权重。
    .background = 背景光强。
    .local = 光线交点处的局部光强。
    .on-glass = 玻璃上的交点数
    .on-mirror = 镜面上的交点数
    .hits = 第 {$level} 层中击中{$surface}的光线数。
    .weight = 父光线 {$parent} 击中{$surface}。用它的权重乘以该表面的反射系数（R）或透射系数（T）。
    .count = 玻璃上的每个交点发出两条光线，镜面上的发出一条；击中地面或没有交点时不再发出光线。
    .count-heavy = 玻璃至多发出两条光线，镜面至多一条。先算出每条的权重，再数出不小于最小权重的有几条。
    .miss = 没有击中物体的光线返回背景光强。
    .leaf = 这个交点不再发出光线，所以只返回局部光强，不必乘以光线自身的权重。
    .returns = 把每条子光线的返回值乘以{$surface}的相应系数（而不是子光线的权重），再与局部光强相加。
working-radiosity =
    .area = 面片 {$i} 的面积。
    .reflectance = 面片 {$i} 的反射率。
    .emission = 面片 {$i} 的自发光。
    .factor = 面片 {$i} 到面片 {$j} 的形状因子，位于第 {$i} 行第 {$j} 列。
    .start = 面片 {$i} 的初值等于它的自发光。
    .reciprocity = 由互易性，面片 {$i} 与面片 {$j} 之间，两个方向的“面积乘形状因子”相等。已知的因子在第 {$j} 行第 {$i} 列。
    .row-sum = 房间是封闭的，所以第 {$i} 行之和为 1，减去该行其余的因子即可。
    .arriving = 把其余各面片的 B 乘以第 {$i} 行中对应的因子再求和，就是到达面片 {$i} 的光。{$solver ->
        [jacobi] Jacobi 方法中，所有的 B 都取上一遍的值。
       *[other] Gauss–Seidel 方法中，本遍已算过的面片取新的 B。
    }
    .gathered = 面片的辐射度等于自发光加上 ρ 乘以到达的光。上标括号中的数表示第几遍。
    .power = 各面片的未发射功率 P 等于面积乘未发射的辐射度。括号里的数是已发射的次数。
    .shooter = 由未发射功率最大的面片发射。
    .spent = 发射者把未发射辐射度全部发出，自己接收不到。
    .received = 面片 {$j} 在原有的未发射辐射度上，加上这次反射的部分。所用因子在第 {$j} 行第 {$i} 列。上标括号中的数表示第几次发射。
    .total = 每次的增量都同时加到 B 和 ΔB 上，所以面片的 B 等于已发射的部分加上尚未发射的部分。
working-measured-factors = 渲染器用半立方体逐个测量形状因子，所以互易性只是近似成立。单步执行时看到的数值，末几位可能与这里算出的不同。
