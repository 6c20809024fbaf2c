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
