## The window

language-name = 中文
mode-lesson = 课程
mode-explore = 探索
present = 演示
    .leave = 退出演示
untitled = 未命名场景
undo = 撤销
redo = 重做
close = 关闭
canvas-zoom = {$zoom}× · 双击复原
table-empty = 空
code-rust = Rust 源码
control-each-channel = {$name}：分通道设置
panel-menu = 面板菜单
panel-menu-export = 导出为
panel-menu-add = 在此添加面板
panel-menu-close = 关闭此面板
panel-hidden = 揭晓答案后显示此面板。
panel-unsuited = 当前算法不使用此面板。
panel-waiting = 正在计算…
progress-loading = 正在加载，{$percent}%
progress-rendering = 正在绘制，{$percent}%
progress-halted = 已停在 {$percent}%
progress-working = 正在处理…
progress-halt = 停止
progress-resume = 继续

## Stepping

step-first = 第一步
step-back = 后退一步
step-play = 播放
step-pause = 暂停
step-forward = 前进一步
step-last = 最后一步
step-by = 步长
step-speed = 速度
    .value = 每秒 {$speed} 步
step-timeline = 时间轴
step-count = {$step} / {$steps}
breakpoint-on-line = 断点：{$line}
breakpoint-on-pixel = 在像素 ({$x}, {$y}) 处中断
breakpoint-on-polygon = 在多边形 {$name} 处中断
breakpoint-run = 运行到断点

## The buttons and the keys of the commands that lessons name

command-step-forward = {step-forward}
    .key = →
command-step-back = {step-back}
    .key = ←
command-play = {step-play}
    .key = 空格
command-first-step = {step-first}
    .key = Home
command-last-step = {step-last}
    .key = End
command-step-into = 进入
    .key = ↓
command-step-out = 跳出
    .key = ↑
command-run-to-pixel = 运行到像素
    .key = G

## Lessons

stop-of = 第 {$stop} 节，共 {$stops} 节
stop-previous = 上一节
stop-next = 下一节
stop-next-lesson = 下一课
stop-builds-on = 预备知识：{$lessons}
stop-return = ‹ 返回“{$title}”
question-below = ↓  下面有一道思考题
summary-contents = 本课内容
summary-symbols = 符号表
question = 思考题
question-answer = 答案
question-reveal = 揭晓答案
question-check = 检查
question-coming = 正在准备题目…
question-type = 输入数值或分数
question-not-a-number = 请输入一个数或算式，如 −0.75、3/4 或 2*0.3+0.1。
question-click-pixel = 请点击图中的一个像素。
question-click-edge = 请点击多边形的一条边。
question-click-direction = 点击一个方向
question-chosen = 已选：{$given}
question-wrong = {$kind ->
        [marked] 回答不正确。
       *[value] {$given} 不正确。
    }请再试一次。
question-right = {$kind ->
        [marked] 答对了。
       *[value] 答对了：{$given}
    }
question-missed = {$kind ->
        [marked] 回答不正确。
       *[value] {$given} 不正确。
    }解析如下。
question-again = 重新作答
question-left = 面板当前显示的像素或步骤与本题所问的不同。
    .return = 回到本题的数据
question-fenced = 下一步会显示出答案。{$device ->
        [touch] 请先作答，或点击“揭晓答案”。
       *[mouse] 请先作答，或按 R 揭晓答案。
    }
mark-question = 思考题
mark-breakpoint = 断点
step-never-at = 像素 {$pixel} 处没有要绘制的内容，因此算法不会处理它。
step-never-lit = 像素 {$pixel} 处没有物体表面，因此没有可查看的光照计算。
breakpoint-elsewhere = 另一种算法的某一行（{$line}）
question-locked = 这项修改会显示出答案。{$device ->
        [touch] 请先作答，或点击“揭晓答案”。
       *[mouse] 请先作答，或按 R 揭晓答案。
    }
question-open = 回答本节的思考题之前，部分设置处于锁定状态。
aside-unmet = 此处有一段文字描述的是修改之前的场景，已暂时隐藏。
aside-missing = 所选像素或当前步骤没有此处要引用的数值，这段文字已暂时隐藏。
aside-too-large = 此处要计算的列表或文本超过了 {$limit} 项或字符，这段文字已暂时隐藏。
aside-restore = 重置本节
new-stop = 新的一节
    .added = 已添加为讲稿的第 {$stop} 节（位于 {$folder}）。
index = 课程目录
    .lessons = 课程
    .glossary = 术语表
    .hint = 搜索课程内容
    .hint-slides = 搜索课程内容或幻灯片页码
    .exercise = 练习
    .course = 讲稿
    .nothing = 没有找到相关内容。请减少关键词，或换一种说法。
    .slides = 幻灯片第 {$slides} 页
worksheet-name = 第 {$seed} 卷　姓名：______________________
worksheet-key = 第 {$seed} 卷答案
worksheet-mark = 请在图上标出。

## Explore

explore-algorithm = 算法选项
explore-objects = 物体
explore-lights = 光源
explore-camera = 相机
explore-image = 图像
explore-panels = 面板
    .hint = 拖动标题可移动面板。通过面板右上角的菜单，可以添加、关闭或导出面板。
    .reset = 恢复默认布局
explore-breakpoints = 断点
    .hint = 单击伪代码左侧的空白处可设置断点；也可以先选取一个像素，再在此勾选。
explore-compare = 对比
    .hint = 先把当前状态固定为 A，再修改任意设置，即可对比前后的结果。两者使用同一个相机。
    .pin = 固定为 A
    .file = 从文件读取 A…
    .stop = 结束对比
explore-mistakes = 常见错误
explore-warnings = {$count} 条警告
camera-perspective = 透视投影
camera-parallel = 平行投影
camera-frame = 显示整个场景
object-add = 添加…
object-remove = 删除此物体
object-earlier = 上移
object-later = 下移
object-polygon = 多边形 {$name}
object-corners = 顶点 (x, y, z)
    .pixels = 顶点（像素坐标 x、y 和深度 z）
object-texture = 纹理：{$image}
object-gloss = 光泽贴图：{$image}
object-draw = 绘制多边形
    .hint = {$device ->
        [touch] 在图像上依次点击各顶点，再次点击起点即可闭合多边形。
       *[mouse] 在图像上依次单击各顶点。按 Enter 或再次单击起点即可闭合多边形，按 Esc 取消。
    }
light-number = 光源 {$number}
light-add = 添加光源
light-remove = 删除此光源
pattern-grid = 带标号的网格
pattern-checks = 棋盘格
pattern-mosaic = 马赛克
pattern-brick = 砖墙
pattern-wood = 木纹
pattern-tiles = 瓷砖
pattern-tiles-gloss = 瓷砖的光泽
pattern-ramp = 色带（一维）
pattern-solid-wood = 实体木纹（三维）
pattern-slide = 幻灯片
mistakes-own-scene = 打开演示此错误的场景
mystery = 找错
    .start = 开始找错练习
    .brief = 绘制这幅图像的程序中有**一处错误**。你可以单击像素、单步执行或打开任意面板来排查，然后从列表中选出这个错误。
    .wrong = 不是这个错误。它造成的现象是：{$symptom}
    .right = 答对了：{$name}
    .first-step = 算法现在停在**最先出错的一步**。如果没有这个错误，这一步应当是：
    .give-up = 查看答案
    .told = 答案是：{$name}
    .alike = 每一步都与正确的程序相同：计算出的数值没有错，错误发生在把它们显示到屏幕上的时候。
    .another = 换一题

## Files

file = 文件
teaching-tools = 教师工具
    .about = 供教师使用：编写讲稿和练习卷，布置和批改作业。
file-open = 打开…
    .hint = 可以打开场景设置文件、模型、讲稿、课程文件夹、分享码或链接。
file-save = 保存
file-save-as = 另存为…
    .hint = 把场景、当前步骤和面板布局保存为 .toml 文件。
file-check = 检查我的渲染器…
    .hint = 请选择你的程序为此场景输出的颜色、深度或编号缓冲（PNG、PPM、BMP、.npy 或 CSV），或像素写入日志（.log）。
file-compare = 对比…
    .hint = 请选择场景设置文件，或输入某一节的地址（如 phong:2）。
file-add-model = 从文件添加模型…
    .hint = 支持 OBJ、PLY、STL、glTF 和 GLB 格式。
file-map = 从文件读取图像…
    .hint = 支持 PNG、JPEG、TGA、BMP 和 PPM 格式。
file-add-stop = 添加到我的讲稿
    .hint = 请选择讲稿所在的文件夹。如果其中还没有讲稿，将新建一份。
file-export = 导出…
    .hint = 请选择文件的保存位置。
file-scene = 导出场景为 OBJ…
file-screen-polygons = 导出屏幕空间多边形…
file-worksheet = 导出练习卷…
file-path = 输入或粘贴路径
file-browse = 浏览…
file-confirm = 确定
file-replace = 替换
file-exists = {$file} 已存在，将被替换。
file-written = 已写入 {$file}。
file-downloading = 浏览器正在下载 {$file}，请到下载列表中确认。
file-downloads = 文件将保存到下载文件夹。
file-pick-together = 选择模型时，请同时选中它的材质文件和纹理文件。
file-can-drop = 也可以把文件拖到窗口上。
dropped-image = 如何使用这幅图像？
    .check = 作为我的渲染结果进行检查
    .texture = 用作纹理
    .words = 插入讲解中
    .page = 单独成页
check-title = 你的渲染器
share = 生成分享码或链接…
    .about = 对方打开后，看到的就是现在的画面和步骤。
    .about-course = 对方将打开整份讲稿，其中不含你的备注。
    .about-assignment = 学生可以用它打开这份作业。
    .about-exercise = 对方将按自己的教材约定打开同一道题，其中不含你的答案。分享码可以直接粘贴到窗口中。
    .about-hand-in = 这是你要交的作业。请把下面的文字完整地发给老师，或者保存为文件再发。
    .site = 如需链接：请填写网页版所在的网址
    .copy-code = 复制分享码
    .copy-link = 复制链接
    .copy = 复制
    .save = 保存为文件…
    .copied = 已复制
    .not-copied = 复制失败。请选中上面的文字，手动复制。
    .no-link = 无法生成分享码或链接：{$cause}
share-own-version-kept = 现在显示的是链接或文件中的状态。你自己在本节的修改仍然保留，可从课程目录打开。
problem-code-needs-course = 这个分享码属于某份讲稿中的一节，请在程序窗口中打开完整的链接
problem-code-names-files = 分享码只能引用内置的形体和纹理；场景用到文件时，请保存后再分享
problem-code-damaged = 分享码已损坏或不完整，请重新复制全部内容
problem-code-too-large = 分享码最多容纳 {$kilobytes} KB，请改为保存文件
problem-internal = pixelstep 处理此设置时发生内部错误；请撤销或修改设置后继续
problem-no-window = 无法打开窗口（{$cause}）；其他命令不需要显示器
problem-no-data = 此面板没有可按该格式导出的内容
problem-no-questions = 本课没有可用于练习卷的问题

## Keys

keys-stepping = 单步执行
keys-lessons = 课程
keys-presenting = 演示时
keys-files = 文件
keys-pointer = 鼠标
    .about = {$device ->
        [touch]
            - **点击**图像可选取像素，点击物体可将其选中。
            - **双指张开**可放大，放大后用单指拖动可平移。
            - **双击**可重新显示整幅图像。
            - **拖动**圆点可改变其位置，拖动世界视图可旋转视角。
            - 用**两根手指**拖动图像，可使相机绕场景旋转。
            - **左右**拖动滑块可调节数值，上下拖动则滚动页面。
            - 在文字上**左右滑动**，可切换到其他面板。
       *[mouse] **单击**可选取像素或物体，**滚轮**可缩放，按住 **Shift** 拖动可平移。拖动圆点可改变其位置，拖动世界视图可旋转视角。按住**右键**拖动可使相机绕场景旋转，按 **W A S D Q E** 可移动相机。按 **Tab** 可在控件之间切换。
    }
key-step = 后退或前进一步
key-line = 按伪代码逐行执行
key-into = 进入或跳出光照计算
key-level = 选择步长
key-ends = 跳到第一步或最后一步
key-play = 播放或暂停
key-speed = 减慢或加快播放
key-pick = 移动选中的像素
key-to-pixel = 运行到选中的像素
key-break = 在当前行设置或取消断点
key-run = 运行到上一个或下一个断点
key-stop = 上一节或下一节
key-reveal = 揭晓答案
key-index = 搜索课程内容
key-explore = 切换课程模式与探索模式
key-language = 切换中文与英文
key-theme = 切换浅色与深色主题
key-present = 开始或退出演示
key-click = 向前或向后翻页（翻页笔）
key-blank = 黑屏
key-spotlight = 聚光灯
key-text = 显示或隐藏本节的讲解
key-escape = 关闭、取消或停止
key-undo = 撤销或重做
key-open = 打开
key-save = 保存
key-share = 分享
key-add-stop = 添加到我的讲稿
key-help = {$device ->
        [touch] 手势
       *[mouse] 快捷键
    }
conventions = 教材约定…
    .about = 在这台电脑上，课程、练习和新建的场景都将采用这些约定。
    .down = y 轴向下
    .up = y 轴向上
    .half = 像素中心在 0.5
    .whole = 像素中心在整数处
    .rule = {$way ->
        [up] 第 0 行在最下方，扫描线自下而上移动。中心恰好落在左边界或下边界上的像素属于多边形。
        *[down] 第 0 行在最上方，扫描线自上而下移动。中心恰好落在左边界或上边界上的像素属于多边形。
        }
    .kept = 当前场景采用的是另一套约定。
    .apply = 应用到当前场景
corners = 输入书上的多边形…
    .about = 输入或粘贴各顶点的像素坐标，括号的形式不限。可以写上顶点名，也可以用第三个数给出 z。
    .read = {$count} 个顶点：{$corners}
    .books = 多数教材的约定是 y 轴向上、像素中心在整数处。
    .step = 单步执行
    .type = 输入或粘贴顶点…

## Recent states, and editing by hand

file-new = 新建场景
file-texture = 从文件添加纹理…
file-in-browser = 讲稿保存在此浏览器中，可从“文件”菜单下载。
file-reread = 已重新加载场景的文件。
recents = 最近打开…
    .about = 打开或修改过的场景都会保留在这里，即使没有保存。
    .none = 打开或修改过的场景会显示在这里。
    .failing = 最近的修改只在本窗口打开期间保留。如果存储空间已满，请删除不再需要的内容。
    .delete = 要从列表中移除这一项吗？原来的文件、链接或课程不受影响。
    .delete-unsaved = 要永久删除这一项吗？其中有尚未保存到文件的修改。
    .unsaved = {$when} · 未保存
    .now = 刚才
    .minutes = {$count} 分钟前
    .hours = {$count} 小时前
    .days = {$count} 天前
explore-more = 更多
key-object = 复制或删除选中的物体
object-hold = 平移、旋转或缩放此物体
object-turn = 拖动以旋转
object-scale = 拖动以缩放
object-duplicate = 复制此物体
object-name = 物体名称
substance-chalk = 粉笔
substance-plastic = 塑料
substance-brass = 黄铜
substance-mirror = 镜面
substance-glass = 玻璃
door = 首页
    .begin = 从这里开始
    .about = 让绘制算法停在任意一步，观察每个像素是怎样算出来的。
    .go-on = 继续上次的学习
    .seen = {$seen} / {$stops}
step-unfold = 单步查看这幅图像的绘制过程
problem-no-canvas = 此浏览器不支持 pixelstep 所需的画布功能。请换用其他浏览器，或使用桌面版。
