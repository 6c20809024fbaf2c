## Mistakes in shading

mistake-unnormalized-normals = 法向量未归一化
    .symptom = 面的中部变暗，高光只在顶点附近出现。
    .cure = 在每个像素处把插值得到的法向量除以其长度。
mistake-specular-behind = 背光面出现高光
    .symptom = 背向光源的一侧也出现了光泽。
    .cure = 只在 N·L > 0 时加上镜面反射项。
mistake-light-reversed = L 方向相反
    .symptom = 朝向光源的一侧是暗的，另一侧反而被照亮。
    .cure = 让 L 从表面指向光源。
mistake-no-gamma = 未做伽马编码
    .symptom = 中间调太暗、颜色过浓，而纯黑和纯白是对的。
    .cure = 写入 8 位像素之前，把线性颜色做一次 sRGB 编码。若课程不做编码，请设置 conventions.gamma = "none"。

## Mistakes in visibility

mistake-depth-cleared-to-zero = 深度初值为 0
    .symptom = 什么也画不出来，因为视点前方的 z 都不大于 0。
    .cure = 把深度缓冲器初始化为 −∞。
mistake-reversed-depth-test = 深度比较方向相反
    .symptom = 远处的物体挡住近处的，实体像是里外翻转了。
    .cure = 保留 z 较大的片元，它离视点更近。
mistake-few-depth-bits = 深度位数太少
    .symptom = 相距很近的表面互相穿透，形成条纹。
    .cure = 用浮点数存储深度，并让近、远裁剪面贴近场景。
mistake-no-fill-rule = 没有填充规则
    .symptom = 多边形宽、高各多出一个像素，公共边被相邻多边形重复绘制。
    .cure = 像素中心恰在边上时，只有左边和扫描起始一侧的边才算多边形内部。
mistake-vertex-counted-twice = 顶点重复计数
    .symptom = 经过顶点的扫描线出现空缺，或填到了多边形之外。
    .cure = 每条边只包含起点所在的扫描线，不包含终点所在的。
mistake-no-near-clip = 未做近平面裁剪
    .symptom = 伸到视点后方的多边形消失，或翻到了画面的另一侧。
    .cure = 先用近平面裁剪多边形，再除以 w。
mistake-unsplit-intervals = 区间未分割
    .symptom = 多边形互相贯穿处，整个区间都被其中一个占据。
    .cure = 在区间两端都比较深度，两端可见面不同时就分割区间。
mistake-flipped-y = y 轴颠倒
    .symptom = 图像上下颠倒。
    .cure = 变换到屏幕时把 y 取反。图像文件从最上面一行开始。

## Conventions that differ from a setup's

convention-halfway = 用 N·H 代替了 R·V
    .symptom = 高光比正确结果更宽。
    .cure = 请改用 R·V，或设置 render.specular = "halfway"。
convention-reflect = 用 R·V 代替了 N·H
    .symptom = 高光比正确结果更窄。
    .cure = 请改用 N·H，或设置 render.specular = "reflect"。
convention-flat = 平面着色
    .symptom = 每个面只有一种颜色。
    .cure = 请按场景的要求着色，或设置 render.shading = "flat"。
convention-gouraud = Gouraud 着色
    .symptom = 光照只在顶点处计算，再做插值。
    .cure = 请按场景的要求着色，或设置 render.shading = "gouraud"。
convention-phong = 逐像素着色
    .symptom = 光照在每个像素处计算。
    .cure = 请按场景的要求着色，或设置 render.shading = "phong"。
convention-light-at-infinity = 整个场景共用一个 L
    .symptom = 平面上的光照是均匀的。
    .cure = 请在每一点分别计算指向光源的 L。
convention-eye-at-infinity = 整个场景共用一个 V
    .symptom = 离画面中心越远，高光的位置偏得越多。
    .cure = 请在每一点分别计算指向视点的 V。
convention-no-ambient = 缺少环境光项
    .symptom = 光源照不到的地方全黑。
    .cure = 请加上环境光项 ka·C·Ia。
convention-culling = 背面剔除的设置不同
    .symptom = 背向视点的多边形只出现在其中一幅图里。
    .cure = 只在 render.cull 为 true 时剔除背面。
convention-horizontal-fov = 视场角按水平方向计算
    .symptom = 所有物体都按图像的宽高比缩放了。
    .cure = 请按竖直方向计算 fov 和 height。
convention-pixel-corners = 在像素角点采样
    .symptom = 整幅图像在横竖两个方向都偏了半个像素。
    .cure = 像素 (x, y) 应在 (x + 0.5, y + 0.5) 处采样。若课程在角点采样，请设置 conventions.centre = 0 及相应的 y。
convention-other-filter = 纹理滤波方式不同
    .symptom = 纹素在一幅图里边界分明，在另一幅里是平滑过渡的。
    .cure = 请使用场景为各纹理指定的滤波方式。
convention-one-level-more = 光线多跟踪了一层
    .symptom = 反射或折射比正确结果多一次。
    .cure = 请把从视点发出的光线算作第 1 层。
convention-one-level-fewer = 光线少跟踪了一层
    .symptom = 缺少最后一次反射或折射。
    .cure = 光线应跟踪到第 max_depth 层为止，含该层。
convention-mirrored-x = x 轴颠倒
    .symptom = 图像左右颠倒。
    .cure = 世界坐标系是右手系，相机的右方向 = 前方向 × 上方向。若使用左手坐标系，请设置 conventions.handed = "left"。
convention-swapped-red-blue = 红、蓝通道互换
    .symptom = 红色的表面变成了蓝色，蓝色的表面变成了红色。
    .cure = 请检查通道顺序：BMP、TGA 和 OpenCV 都是蓝色在前。
convention-power-gamma = 用伽马 2.2 代替了 sRGB
    .symptom = 暗色偏亮了几级。
    .cure = c 不超过 0.0031308 时用 12.92·c 编码，否则用 1.055·c^(1/2.4) − 0.055。
convention-encoded-values = 数值已做过 sRGB 编码
    .symptom = 所有中间调都偏亮。
    .cure = 请用小数输出线性颜色，或用 0 到 255 的整数输出编码后的颜色。
convention-positive-depth = 深度符号相反
    .symptom = 深度为正，越小越近。
    .cure = 请写出观察空间的 z，它在视点前方为负。
convention-distance-depth = 用距离代替了深度
    .symptom = 深度是沿各像素视线到视点的距离。
    .cure = 请写出观察空间的 z，它沿相机的轴向度量。
convention-remapped-depth = 深度的尺度不同
    .symptom = 可见面是正确的，但数值为 a·z + b 或 a/z + b，例如规范化设备坐标中的深度。
    .cure = 写出之前请换算回观察空间的 z。
convention-ids-from-one = 编号从 1 开始
    .symptom = 每个编号都大了 1。
    .cure = 多边形从 0 开始编号，空像素写 −1。
mistake-linear-depth = 插值的是 z 而不是 1/z
    .symptom = 表面互相穿过的地方，交线的位置不对。
    .cure = 透视投影下应在屏幕上对 1/z 插值，z 本身在屏幕上不是线性的。
convention-tinted-highlights = 高光带有表面颜色
    .symptom = 高光比正确结果暗，且带颜色。
    .cure = 只让环境光项和漫反射项乘以 C，或设置 conventions.tinted = true。
convention-highlights-in-shadow = 阴影中有高光
    .symptom = 光源被遮挡的地方出现了高光。
    .cure = 光源被遮挡时，漫反射项和镜面反射项都不应计入；或设置 conventions.highlights = "all"。
convention-blended-mirrors = 反射光与局部光照按比例混合
    .symptom = 镜面比正确结果暗。
    .cure = 请把 kr·Ir 加到完整的局部光照上，或设置 conventions.mirrors = "blend"。
convention-solid-shadows = 玻璃投下完整的阴影
    .symptom = 玻璃的阴影与不透明物体的阴影一样暗。
    .cure = 阴影测试线每穿过一个表面，就把光强乘以 kt；或设置 conventions.solid_shadows = true。
convention-fresnel = 菲涅耳公式
    .symptom = 玻璃越靠近边缘反射越强。
    .cure = 请使用固定的 kr 和 kt，或设置 conventions.fresnel = true。
convention-background-past-depth = 超过深度上限时返回背景色
    .symptom = 最深层的反射比正确结果亮。
    .cure = 超过最大递归深度的光线应返回黑色，或设置 conventions.past_depth = "background"。
convention-raw-texels = 纹素未解码
    .symptom = 纹理比正确结果浅。
    .cure = 光照计算前先把纹素解码为线性颜色，或设置 conventions.gamma = "none"。
convention-srgb = sRGB 编码
    .symptom = 中间调比本课程的约定亮。
    .cure = 按课程的约定写出颜色，或设置 conventions.gamma = "srgb"。
convention-wrapped-bytes = 字节溢出回绕
    .symptom = 最亮的地方变暗或变色。
    .cure = 转成字节之前，先把每个通道截断到 1。
convention-scaled-overflow = 过亮的颜色被整体缩小
    .symptom = 最亮的地方保持色相，没有变白。
    .cure = 逐通道截断，或设置 conventions.overflow = "scale"。
## Mistakes in the foundations, and in today’s renderers

mistake-one-octant = 只处理一个八分区
    .symptom = 陡的直线走不到终点，而且变成 45°。
    .cure = 沿直线较长的那个轴步进。
mistake-clipped-once = 只裁剪一次
    .symptom = 穿过两条边界的直线仍伸出窗口。
    .cure = 每次求交后重新计算编码，直到接受或舍弃。
mistake-normals-as-directions = 用 M 变换法向
    .symptom = 非均匀缩放或错切之后，法向歪斜，光照出错。
    .cure = 用 M 的逆转置变换法向。
mistake-swapped-weights = t 与 1 − t 颠倒
    .symptom = 曲线的形状正确，但方向是反的。
    .cure = 第一个点的权重是 1 − t，这样 t = 0 时得到它。
mistake-one-depth-a-pixel = 各采样点共用一个深度
    .symptom = 相邻多边形的接缝处透出背景。
    .cure = 每个采样点既存颜色，也存深度。
mistake-averaged-after-gamma = 伽马编码后才取平均
    .symptom = 反走样后的边缘偏暗，细亮线看起来像拧过的绳子。
    .cure = 先对线性颜色取平均，再编码。
mistake-flipped-green = 绿色通道颠倒
    .symptom = 侧面照明时凸起正常，上方照明时却像凹坑。
    .cure = 绿色沿 t 向上。若贴图按 t 向下制作，要把它取反。
mistake-decoded-normals = 法线贴图按 sRGB 解码
    .symptom = 所有法向量都偏向一侧，贴图平坦之处也是如此。
    .cure = 法线贴图存放的是方向而不是颜色，应作为线性数据载入。
mistake-first-hit = 遇到第一个交点就停止
    .symptom = 包围盒重叠之处，远处的面透过近处的面显示出来。
    .cure = 一直进行到栈空，只跳过比最近交点更远的包围盒。
mistake-lamp-counted-twice = 光源计入两次
    .symptom = 图像亮了一倍，并带有亮点。
    .cure = 对光源采样之后，若散射光线击中它，不再计入其发光。
mistake-unweighted-roulette = 存活路径未除以 p
    .symptom = 图像偏暗，多次反弹才照到的地方尤其如此。
    .cure = 把存活路径的路径权重除以它的存活概率。
