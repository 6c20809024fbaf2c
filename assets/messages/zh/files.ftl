## Model and image files

file-lfs-pointer = 这只是 Git LFS 指针，不是文件本身；请运行“git lfs pull”或重新下载
file-damaged = 文件已损坏：{$cause}
file-cut-short = 文件内容少于它声明的数量，可能不完整
file-claims-triangles = 文件声明有 {$claimed} 个三角形，实际只有 {$held} 个，可能不完整
file-not-an-image = 这不是 PNG、JPEG、TGA、BMP 或 PPM 图像
file-image-size = 图像为 {$width} × {$height}；每边须在 1 到 {$limit} 之间
file-numbers = 应为 {$count} 个数，实际为“{$found}”
file-coordinate = 有坐标不是 −{$limit} 到 {$limit} 之间的数
file-too-many-vertices = 顶点数超过上限 {$limit}
file-no-such-vertex = 有面引用了顶点 {$index}，但给出的 {$count} 个顶点中没有它
file-no-model = 没有顶点和面；文件为空，或内容与扩展名不符
file-no-faces = 有 {$count} 个顶点，但没有面；点和线无法绘制
file-thin-face = 已略去点、线和少于 3 个顶点的面
file-free-form = 已略去自由曲线和曲面；请将其导出为多边形
file-bad-normal = 有法向量缺失或无效；用到它的面改用面法向量
file-bad-coords = 有纹理坐标缺失或无效；改用 (0, 0)
file-missing-library = 找不到材质文件“{$name}”；请把它放在模型旁边
file-missing-material = 材质“{$name}”没有定义；改用默认材质
file-missing-texture = 找不到纹理“{$name}”；请把它放在模型旁边
file-missing-buffer = 找不到数据文件“{$name}”；请把它放在模型旁边
file-not-ply = 这不是 PLY 文件：文件头须有 format 行和 end_header
file-ply-header = 文件头中有一行无法读取：“{$found}”
file-ply-item = 应为 {$expected}，实际为“{$found}”
file-not-gltf = 这不是 glTF 2.0 文件：{$cause}
file-gltf-index = 文件引用了不存在的 {$kind} {$index}
file-compressed = 网格用 {$name} 压缩，无法读取；请在导出时关闭压缩

## Checking a student's buffer

check-size = 此文件为 {$found} 像素，而场景的图像为 {$expected}；请按该尺寸绘制，或修改 image.size
check-channels = 此文件每个像素有 {$found} 个数，而该缓冲应有 {$expected} 个
check-uv-picture = 纹理坐标只能以数值形式检查，请用 .npy 或 .csv
check-array-header = 这不是版本 1、2 或 3 的 NumPy 数组，或者文件头已损坏
check-array-shape = 数组形状为 {$found}；应为 [高, 宽] 或 [高, 宽, 通道数]
check-array-type = 数组类型为 {$found}；应为整数、float32 或 float64
check-table-shape = 共有 {$rows} 行，每行 {$columns} 个数，而场景的图像为 {$width} × {$height}；请每条扫描线写一行，或每个像素写一行
check-row-length = 此行有 {$found} 个数，而前面各行有 {$expected} 个
check-not-a-number = “{$found}”不是数
check-buffer-color = 颜色缓冲
check-buffer-depth = 深度缓冲
check-buffer-id = 编号缓冲
check-buffer-uv = 纹理坐标
check-match = ✓ {$file} 与正确的{$buffer}一致。
check-forgiven = 边界上有 {$shown} 个像素不同，可能是填充规则不同所致。
check-differs = ✗ {$file} 与正确的{$buffer}不一致：{$all} 个像素中有 {$wrong} 个不同。
check-cause = → {$name}。{$symptom}{$cure}
check-alternative = 也可能是：{$name}。
check-yours = 你的结果
check-ours = 正确结果
check-difference = 差异
check-key-wrong = 错误
check-key-forgiven = 位于边界，不计
check-table-pixels = x 列和 y 列须从 0 起把每个像素恰好列出一次，且另有 1 到 4 个数
check-one-difference = -o 须为 .csv（成绩表）或 .png（单个文件的差异图）
check-empty = 文件是空的：程序打开了它，但没有写入内容或没有关闭文件
check-nan = 像素 ({$x}, {$y}) 是 NaN；请检查是否除以零，或对负数开方、求幂
check-ppm-header = 文件头应依次为 P3 或 P6、宽、高和最大值，如“P3 640 480 255”
check-ppm-sample = 像素 ({$x}, {$y}) 的值为“{$found}”，而它应是 0 到 {$top} 的整数；写出前请截断颜色，并检查有无 NaN
check-ppm-count = 按文件头应有 {$expected} 个数值，实际有 {$found} 个
check-ppm-text-mode = 这个二进制文件是以文本模式写出的，每个字节 10 之前都多了字节 13；请用 "wb" 或 std::ios::binary 打开
check-ppm-redirected = 这个二进制文件经过命令行的 > 被转成了文本；请让程序自己写文件
check-watching = 正在监视文件的变化，按 Ctrl+C 结束。
check-ours-changed = 正确结果（已计入找到的改动）
check-blank = 你的图像是空白的，每个像素都是 {$value}。请检查程序是否绘制了物体，以及相机是否朝向物体。
check-guess-all = 推测：对正确的程序做以下 {$causes} 项改动，就会得到与你相同的结果。
check-guess-most = 推测：对正确的程序做以下 {$causes} 项改动，除 {$left} 个像素外，都会得到与你相同的结果。
check-first = {$allowed ->
        [0] 第一个错误像素是 ({$x}, {$y})：你的值为 {$theirs}，应为 {$ours}。
        *[other] 余下的像素中，第一个是 ({$x}, {$y})：你的值为 {$theirs}，我们此时为 {$ours}。
        }
check-fov = → 相当于视场角是 {$theirs}°，而不是 {$ours}°。
check-stretch = → 相当于把正确图像的宽变为 {$x} 倍、高变为 {$y} 倍。
check-shift = → 相当于把正确图像向{$across ->
        [left] 左
        *[right] 右
        }移 {$x} 个像素、向{$along ->
        [up] 上
        *[down] 下
        }移 {$y} 个像素。
check-term = {$term ->
        [ambient] 环境光项
        [diffuse] 漫反射项
        [specular] 镜面反射项
        [reflected] 反射光
        [transmitted] 透射光
        *[light] 光源 {$light}
        }
check-missing = → 相当于漏掉了{$term}。
check-strength = → 相当于{$term}的强度变为 {$times} 倍。
check-background = → 相当于背景色是 {$color}。
check-exposure = → 相当于所有颜色在编码前都乘了 {$times}。
check-gamma = → 相当于用伽马值 {$gamma} 编码颜色。若你的课程如此约定，请设置 conventions.gamma = {$gamma}。
check-curve = → 你的数值相当于正确值经过了同一条曲线的映射：64 变为 {$dark}，128 变为 {$middle}，192 变为 {$light}。请检查输出时的颜色编码。
check-symptom = → {$name}：{$shown} 个像素，主要在{$object ->
        [0] 背景
        *[other] 第 {$object} 个物体
        }上的 ({$x}, {$y}) 附近{$way ->
        [brighter] ，比正确值亮
        [darker] ，比正确值暗
        *[other] {""}
        }。{$advice}
symptom-view = 视图
    .advice = 请检查相机、投影，以及由像素到光线的换算。
symptom-tone = 色调
    .advice = 请检查输出时的颜色编码。
symptom-edges = 边缘
    .advice = 这些像素沿轮廓分布。请检查区段的起点和终点、顶点的取整方式，以及像素的采样位置。
symptom-visibility = 可见性
    .advice = 这些像素显示了错误的表面或背景。请检查深度测试或最近交点的选取、裁剪，以及被跳过的面。
symptom-shadows = 阴影
    .advice = 应被遮挡的光源被计入了，或者未被遮挡的光源被漏掉了。请检查阴影测试线的起点、方向和长度。
symptom-highlights = 高光
    .advice = 差异出在镜面反射项。请检查 R 或 H、V 和高光指数，以及各向量是否为单位向量。
symptom-reflections = 反射与折射
    .advice = 差异出在镜面和玻璃中的像。请检查反射和折射方向、这些光线的起点，以及 kr 和 kt。
symptom-texture = 纹理
    .advice = 这些像素取到了错误的纹素。请检查 (s, t) 的插值、图像各行的顺序，以及环绕方式和滤波方式。
symptom-lighting = 光照
    .advice = 差异出在环境光项或漫反射项。请检查 N 和 L 的长度与符号，以及对各光源的求和。
file-unread = 不支持以下内容，图像中没有它们的效果：{$names}
file-required-extension = 此文件需要扩展 {$name}，但程序不支持该扩展，显示可能有误
file-sharp-edges = 镂空的柔和边缘按硬边显示
file-opacity-steps = 渐变的不透明度分为 {$count} 级显示
file-coarse-cut-out = 镂空过于细密，无法逐个纹素裁剪，轮廓会比原图粗糙
file-cannot-cut-out = 在球面上或使用自动生成的纹理坐标时，纹理的透明度不起作用
file-not-see-through = 当前算法无法显示透明表面后面的物体；如需显示，请改用光线跟踪
file-invisible-material = 材质的“d 0”或“Tr 1”会使它完全不可见，因此按不透明显示
file-single-sided = 模型的面是单面的，但除非开启背面剔除，背面也会画出
file-unused-colors = 材质自带颜色或纹理时，不使用顶点颜色
file-bad-colors = 顶点颜色无法读取，已略去
file-sideways-normals = 部分面的法向量位于面内，已改用面法向量
file-namesake = 模型没有指定材质，因此使用了同一文件夹中的 {$name}
