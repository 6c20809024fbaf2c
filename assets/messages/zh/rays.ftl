## The ray tracer's pseudocode. `.say` is a step's sentence, `.live` the values beside its line.

ray-glass = 玻璃
ray-mirror = 镜面
ray-diffuse = 漫射面
ray-build = 建立层次包围盒
    .say = 把场景的 {$surfaces} 个面片放进层次包围盒，每条光线只需与其中少数求交。
ray-row = 对每一行 y
    .say = 接下来是第 {$y} 行。
    .live = y = {$y}
ray-eye = 对每个 x：I ← trace(视线, 1, 1)
    .say = {$samples ->
        [1] 从视点穿过像素 ({$x}, {$y}) 的中心发出视线 E。
        *[other] 穿过像素 ({$x}, {$y}) 发出 {$samples} 条视线中的第 {$sample} 条。
        }
ray-write = FB[x, y] ← I
    .say = 像素 ({$x}, {$y}) 得到颜色 {$color}，连同阴影测试线共用了 {$rays} 条光线。
    .live = {$color}
ray-done = 结束
    .say = 图像已完成。
ray-trace = trace(光线, 层次, 权重)：
    .say = 跟踪光线 {$ray}：第 {$level} 层，权重 {$weight}。
    .live = {$ray}, {$level}, {$weight}
ray-limit = 若层次过深或权重过小：返回 0
    .say = {$ending ->
        [depth] 光线 {$ray} 位于第 {$level} 层，超过上限 {$most}，不再跟踪。
        *[weight] 光线 {$ray} 的权重 {$weight} 小于阈值 {$least}，不再跟踪。
        }
    .live = {$ending ->
        [depth] {$level} > {$most}
        *[weight] {$weight} < {$least}
        }
ray-limit-color = 若层次过深或权重过小：到此为止
    .say = {$ending ->
        [depth] 光线 {$ray} 位于第 {$level} 层，超过上限 {$most}。按本课程的约定，它返回 {$color}。
        *[weight] 光线 {$ray} 的权重 {$weight} 小于阈值 {$least}，不再跟踪。
        }
    .live = {$color}
ray-hit = P ← 最近的交点
    .say = {$side ->
        [inside] 光线 {$ray} 穿过玻璃，在 t = {$distance} 处从内侧到达表面。
        *[outside] 光线 {$ray} 的最近交点在{$finish}上，t = {$distance}。
        }
    .live = {$finish}，t = {$distance}
ray-miss = 若无交点：返回背景色
    .say = 光线 {$ray} 与任何物体都不相交，返回背景色 {$color}。
    .live = {$color}
ray-shadow = 向每个光源发出阴影测试线
    .say = {$fate ->
        [clear] 阴影测试线到达光源 {$light}：该点被照亮。
        [blocked] 射向光源 {$light} 的阴影测试线被挡住：该点在阴影中。
        *[dimmed] 射向光源 {$light} 的阴影测试线穿过玻璃，光只透过 {$passed}。
        }
    .live = × {$passed}
ray-local = Ilocal ← P 处的局部光照
    .say = 在光线 {$ray} 的交点处，由 Phong 模型算得局部光照为 {$local}。
    .live = {$local}
ray-total = 若发生全反射：kt 并入 kr
    .say = 光线 {$ray} 的入射角 {$incidence}° 超过临界角 {$critical}°，发生全反射，kr = {$kr}。
    .live = {$incidence}° > {$critical}°
ray-reflect = 若 kr > 0：Ir ← trace(R, …)
    .say = kr 为 {$kr}，于是发出反射光线 {$reflected}，与法线成 {$incidence}°。
    .live = kr = {$kr}
ray-transmit = 若 kt > 0：It ← trace(T, …)
    .say = kt 为 {$kt}，于是发出透射光线 {$transmitted}：入射角 {$incidence}°，折射角 {$refraction}°。
    .live = kt = {$kt}
ray-return = 返回 Ilocal + kr·Ir + kt·It
    .say = {$children ->
        [0] 该表面不再发出光线，光线 {$ray} 只返回局部光照 {$color}。
        *[other] 光线 {$ray} 返回 {$terms} = {$color}。
        }
    .live = {$color}

counter-eye-rays = 视线
counter-reflected-rays = 反射光线
counter-transmitted-rays = 透射光线
counter-shadow-rays = 阴影测试线
counter-box-tests = 包围盒测试
counter-surface-tests = 面片求交

## Mistakes in ray tracing

mistake-no-ray-offset = 光线起点未偏移
    .symptom = 表面布满暗点：舍入误差使光线与它出发的表面再次相交。
    .cure = 忽略距离过近的交点，这个距离应与场景大小成比例。
mistake-shadow-past-light = 阴影测试线越过光源
    .symptom = 光源背后的物体也投下阴影，封闭的房间变得一片昏暗。
    .cure = 让阴影测试线到光源为止。
mistake-lost-total-reflection = 丢掉了全反射
    .symptom = 玻璃上本该像镜子一样明亮的地方出现了暗面和暗带。
    .cure = 不存在折射光线时，把 kt 加到 kr 上。
mistake-index-not-inverted = 折射率之比未取倒数
    .symptom = 光线离开玻璃时偏折方向相反：平板使景物变形，玻璃球不再成倒像。
    .cure = 进入时用 1/n，离开时用 n；光线与表面的背面相交就是在离开。

## The ray tree

panel-ray-tree = 光线树
panel-ray-table = 光线列表
panel-ray-stack = 调用栈
panel-ray-count = 每像素光线数
panel-ray-boxes = 经过的包围盒
panel-ray-samples = 采样点
panel-ray-sphere = 光线与球面求交
control-tree-ray = 光线编号
control-tree-shadows = 显示阴影测试线
control-tree-frame = 取景范围
choice-eye-and-solids = 视点和物体
choice-solids = 物体
choice-whole-scene = 整个场景
tree-eye = E：视线
tree-reflected = R：反射光线
tree-transmitted = T：透射光线
tree-example = TR：先透射，再反射
tree-names = E 是视线。其余光线按路径命名：TR 表示先透射、再反射。
tree-key = TR 表示先透射、再反射。数字是权重。
tree-count = {$stopped ->
        [0] 已跟踪 {$traced} 条光线
       *[other] 已跟踪 {$traced} 条光线（虚线不跟踪）
    }
tree-shadow = 阴影测试线
tree-diffuse = 漫射面
tree-miss = 无交点
tree-depth = 层次过深
tree-weight = 权重过小
tree-total = 全反射
tree-blocked = 被挡住
tree-clear = 未遮挡
tree-not-cast = 未发出
column-local-part = 局部光照
column-shadow-ray = 阴影测试线
column-local-adds = 贡献
tree-pixel = 像素 ({$x}, {$y})
tree-above = 上面还有 {$count} 层
tree-folded = 另有 {$count} 条
tree-light = 射向光源 {$light}
tree-passed = 透过 {$passed}
tree-sample = {$samples} 个采样中的第 {$sample} 个；像素取它们的平均值。
tree-heading = 光线 {$ray}，第 {$level} 层：{$outcome}
column-ray = 光线
column-ray-weight = 权重
column-ray-meets = 结果
column-ray-local = 局部光照
column-ray-returns = 返回 I
column-ray-doing = 当前
column-ray-so-far = 已得的 I
stack-awaits-reflected = 等待 R
stack-awaits-transmitted = 等待 T
stack-searches = 求交
stack-lights = 计算局部光照
stack-sends = 发出光线
stack-so-far = {$sum} + …
stack-returns = 返回
boxes-ray = 光线 {$ray}
boxes-inner = 内部结点的包围盒
boxes-leaf = 叶结点的包围盒
boxes-with = 用包围盒
boxes-without = 不用包围盒
column-boxes-tested = 包围盒测试
column-surfaces-tested = 面片求交
samples-caption = {$count ->
        [1] 每像素一条光线
        *[other] 每像素 {$count} 条光线（圆点）及其平均值
        }
ray-sphere-none = 场景中没有球。
ray-sphere-roots = 有两个实根：直线穿过球面
ray-sphere-miss = 没有实根：光线与球面不相交

## Rays from the light source

panel-lamp-paths = 从光源出发的光线
panel-lamp-tally = 眼睛收到的光
control-lamp-rays = 发出的光线数
control-lamp-pupil = 眼睛的大小
lamp-first = 前 {$count} 条光线
lamp-escaped = 离开场景
lamp-absorbed = 被吸收
lamp-seen = 到达眼睛
column-lamp-fate = 光线的去向
column-lamp-count = 条数
column-lamp-share = 比例

## Reflection and refraction

choice-prism = 棱镜
panel-slice = 侧视图
panel-snell = 各表面处的角度
panel-snell-plot = 折射角与入射角
panel-fresnel-plot = 菲涅耳反射率
control-slice-hits = 跟踪的表面数
slice-drag = 拖动视点
slice-normal = N：法线（虚线）
slice-no-glass = 这条光线没有遇到玻璃。
slice-incidence = θi，入射角（度）
slice-refraction = θt，折射角（度）
slice-reflectance = F，反射率
slice-entering = 进入玻璃
slice-leaving = 离开玻璃
slice-this-ray = 这条光线
