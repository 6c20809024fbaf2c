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
check-channels = 此文件每个像素有 {$found} 个数，而该缓冲器应有 {$expected} 个
check-uv-picture = 纹理坐标只能以数值形式检查，请用 .npy 或 .csv
check-array-shape = 数组形状为 {$found}；应为 [高, 宽] 或 [高, 宽, 通道数]
check-array-type = 数组类型为 {$found}；应为整数、float32 或 float64
check-table-shape = 共有 {$rows} 行，每行 {$columns} 个数，而场景的图像为 {$width} × {$height}；请每条扫描线写一行，或每个像素写一行
check-row-length = 此行有 {$found} 个数，而前面各行有 {$expected} 个
check-not-a-number = “{$found}”不是数
check-one-difference = 差异图须为 .png，且一次只能为一个文件生成
check-buffer-color = 颜色缓冲器
check-buffer-depth = 深度缓冲器
check-buffer-id = 编号缓冲器
check-buffer-uv = 纹理坐标
check-match = ✓ {$file} 与正确的{$buffer}一致。
check-forgiven = 边上有 {$shown} 个像素不同，可由填充规则不同来解释。
check-differs = ✗ {$file} 与正确的{$buffer}不一致：{$all} 个像素中有 {$wrong} 个不同。
check-first = 第一个是 ({$x}, {$y})：你的值为 {$theirs}，应为 {$ours}。
check-no-guess = 可尝试的常见错误和约定都不能解释这一差异。请单步执行到该像素，逐项对比数值。
check-guess-all = 推测：打开下面 {$causes} 项后，我们也得到与你相同的结果。
check-guess-most = 推测：打开下面 {$causes} 项后，除 {$left} 个像素外，我们也得到与你相同的结果。
check-cause = → {$name}。{$symptom}{$cure}
check-alternative = 也可能是：{$name}。
check-yours = 你的结果
check-ours = 正确结果
check-difference = 差异
check-key-wrong = 错误
check-key-forgiven = 边上，不计
