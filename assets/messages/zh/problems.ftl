## What is wrong with a file or a setup

problem-line = {$file}，第 {$line} 行
problem-file-too-large = 文件超过了 {$megabytes} MB 的上限
problem-not-a-file = 这不是一个文件
problem-not-dropped = 页面上没有这个文件；请把它和引用它的文件一起拖进来
problem-cannot-write = 无法写入：{$cause}
problem-extension = 文件扩展名必须是 {$known} 之一
problem-empty-setup = 文件里没有任何设置；至少需要一个 [[object]]
problem-lookalike = {$character} 必须改用半角（ASCII）字符
problem-syntax = {$cause}，出错处：{$written}
problem-format = 此版本只能读取格式 {$known}，而不是 {$found}；请试试更新的 pixelstep
problem-no-such-key = 没有这个键；列表从 0 开始计数
problem-assignment = 应写成 KEY=VALUE
problem-range = 不能是 {$found}；必须是 {$min} 到 {$max} 之间的数
problem-too-many = 最多允许 {$limit} 个
problem-too-many-triangles = 超过了 {$limit} 个三角形的上限
problem-too-many-samples = 整幅图的采样点超过 {$limit} 个；请减少每个像素的采样点，或缩小图像
problem-unknown-name = 不认识 {$found}；应为以下之一：{$known}
problem-unknown-input = 没有这个文件或课程；现有课程：{$known}
problem-eye-at-target = 视点与目标点重合，相机没有朝向；请移动其中之一
problem-up-along-view = up 不能与视点到目标点的连线平行
problem-zero-vector = 方向不能是 [0, 0, 0]
problem-zero-scale = 缩放比例不能为 0
problem-far-before-near = far 必须大于 near
problem-one-of = 必须且只能给出 {$keys} 之一
problem-projector-aim = 投影仪需要 position，以及与之不同的 target
problem-corners = 多边形应有 3 到 {$limit} 个顶点
problem-one-a-corner = 只能用于 polygon，且每个顶点对应一项
problem-uv-length = 每一项应有 1 到 4 个数：s、t、p、q
problem-outside-picture = 超出了图像范围：图像为 {$width} × {$height}，从 0 开始计数
problem-not-a-lesson = 课程文件夹需要含有 [[stop]] 的 lesson.toml，以及 en.md 或 zh.md
problem-lesson-title = 第一行应是以“# ”开头的标题
problem-stop-count = 这里有 {$headings} 个“## ”标题，但 lesson.toml 有 {$stops} 站
problem-unpaired-question = 以“?”开头的段落和 lesson.toml 中的 question 必须同时存在
problem-no-such-stop = 本课只有第 1 到 {$count} 站
