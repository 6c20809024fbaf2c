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
panel-hidden = 先预测，再揭晓。
panel-unsuited = 此面板属于另一种算法。
panel-waiting = 计算中……
progress-loading = 正在读取，{$percent}%
progress-rendering = 正在绘制，{$percent}%
progress-halted = 已停在 {$percent}%
progress-working = 处理中……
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
breakpoint-on-line = 停在：{$line}
breakpoint-on-pixel = 停在像素 ({$x}, {$y})
breakpoint-on-polygon = 停在多边形 {$name}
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

stop-of = 第 {$stop} 站，共 {$stops} 站
stop-previous = 上一站
stop-next = 下一站
stop-next-lesson = 下一课
stop-builds-on = 预备知识：{$lessons}
stop-return = ‹ 返回“{$title}”
question-below = ↓  下面有一道思考题
summary-contents = 本课内容
summary-symbols = 符号表
question = 预测
question-answer = 答案
question-reveal = 揭晓
question-check = 检查
question-coming = 正在准备问题…
question-type = 输入数或分数
question-not-a-number = 请输入一个数或算式，如 −0.75、3/4 或 2*0.3+0.1。
question-click-pixel = 请点击图中的一个像素。
question-click-edge = 请点击多边形的一条边。
question-click-direction = 点击一个方向
question-chosen = 已选：{$given}
question-wrong = {$kind ->
        [marked] 不对。
       *[value] 不是 {$given}。
    }再试一次。
question-right = {$kind ->
        [marked] 答对了。
       *[value] 答对了：{$given}
    }
question-missed = {$kind ->
        [marked] 不对。
       *[value] 不是 {$given}。
    }原因如下。
question-again = 再问我一次
question-left = 面板当前显示的像素或步骤与本题所问的不同。
    .return = 回到本题的数据
question-fenced = 下一步会泄露答案。{$device ->
        [touch] 请先作答，或点击“揭晓”。
       *[mouse] 请先作答，或按 R 揭晓。
    }
mark-question = 问题
mark-breakpoint = 断点
step-never-at = 算法不会经过像素 {$pixel}：那里没有要画的东西。
step-never-lit = 像素 {$pixel} 处没有表面，也就没有光照计算可以进入。
breakpoint-elsewhere = 另一种算法的某一行（{$line}）
question-locked = 这样会泄露答案。{$device ->
        [touch] 请先预测，再点击“揭晓”。
       *[mouse] 请先预测，再按 R 揭晓。
    }
question-open = 本站的问题尚未揭晓，会泄露答案的设置已锁定。
aside-unmet = 已搁置：这里有一段话讲的是本站最初的情形，而情形已经改变。
aside-missing = 已搁置：这里有一段话要引用一个数值，而所选像素或当前这一步没有这个数值。
aside-too-large = 已搁置：这里有一段话要计算的列表或文本超过了 {$limit} 项或字符。
aside-restore = 恢复本站
new-stop = 新的一站
    .added = 已添加为 {$folder} 中讲稿的第 {$stop} 站。
index = 课程目录
    .lessons = 课程
    .glossary = 术语表
    .hint = 搜索课程内容
    .hint-slides = 搜索课程内容或幻灯片页码
    .exercise = 练习
    .course = 讲稿
    .nothing = 没有找到。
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
    .hint = 拖动标题可移动面板；用面板角上的菜单可添加、关闭和导出。
    .reset = 恢复默认布局
explore-breakpoints = 断点
    .hint = 单击伪代码左侧的空白，或先选取一个像素再在此勾选。
explore-compare = 对比
    .hint = 把当前状态固定为 A，然后随意修改。两者共用一个相机。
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
    .pixels = 顶点：像素坐标 x、y，以及 z
object-texture = 纹理：{$image}
object-gloss = 光泽贴图：{$image}
object-draw = 绘制多边形
    .hint = {$device ->
        [touch] 在图像上依次点击各顶点，再次点击起点即可闭合。
       *[mouse] 在图像上依次单击各顶点。按 Enter 或再次单击起点即可闭合；按 Esc 放弃。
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
mistakes-own-scene = 打开能显示此错误的场景
mystery = 找错
    .start = 来找一个错
    .brief = 这幅图像被**一个错误**弄坏了。单击像素、单步执行、打开任意面板，然后指出它。
    .wrong = 不是它。它的表现是：{$symptom}
    .right = 答对了：{$name}
    .first-step = 现在停在**最先出错的一步**。没有这个错误时，这一步应当是：
    .give-up = 我放弃
    .told = 答案是：{$name}
    .alike = 每一步都和没有这个错误时相同。数值是对的，只是在显示到屏幕时出了错。
    .another = 再来一个

## Files

file = 文件
teaching-tools = 教师工具
    .about = 供教师使用：编写讲稿和练习卷，布置和批改作业。
file-open = 打开…
    .hint = 可以是场景设置、模型、课程文件夹、分享码或链接。
file-save = 保存
file-save-as = 另存为…
    .hint = 把全部状态（包括当前步骤和布局）存为 .toml 文件。
file-check = 检查我的渲染器…
    .hint = 你的程序对此场景输出的颜色、深度或编号缓冲：PNG、PPM、BMP、.npy 或 CSV；也可以是像素写入日志（.log）。
file-compare = 对比…
    .hint = 一个场景设置文件，或某一站（如 phong:2）。
file-add-model = 从文件添加模型…
    .hint = OBJ、PLY、STL、glTF 或 GLB。
file-map = 从文件读取图像…
    .hint = PNG、JPEG、TGA、BMP 或 PPM。
file-add-stop = 添加为我的讲稿的一站
    .hint = 你的讲稿所在的文件夹；如果不存在，将新建一份。
file-export = 导出…
    .hint = 要写入的文件。
file-scene = 导出场景为 OBJ…
file-screen-polygons = 导出屏幕空间多边形…
file-worksheet = 导出练习卷…
file-path = 输入或粘贴路径
file-browse = 浏览…
file-confirm = 确定
file-replace = 替换
file-exists = {$file} 已存在，将被替换。
file-written = 已写入 {$file}。
file-downloading = 已将 {$file} 交给浏览器下载，请到下载列表中确认。
file-downloads = 文件将保存到下载文件夹。
file-pick-together = 选择模型时，请同时选上它的材质和纹理。
file-can-drop = 也可以把文件拖到窗口上。
dropped-image = 这幅图像用来做什么？
    .check = 我的渲染结果，请检查
    .texture = 用作纹理
    .words = 插入讲解中
    .page = 单独成页
check-title = 你的渲染器
share = 以分享码或链接分享…
    .about = 对方打开后，看到的就是现在的画面和步骤。
    .about-course = 对方将打开整份讲稿，其中不含你的备注。
    .about-assignment = 学生用它打开这份作业。
    .about-exercise = 对方将按自己的教材约定打开同一道题，其中不含你的答案。分享码可以直接粘贴到窗口中。
    .about-hand-in = 这是你要交的作业。请把下面的文字完整地发给老师，或者保存为文件再发。
    .site = 如需链接：请填写网页版所在的网址
    .copy-code = 复制分享码
    .copy-link = 复制链接
    .copy = 复制
    .save = 保存为文件…
    .copied = 已复制
    .not-copied = 没能复制。请选中上面的文字，手动复制。
    .no-link = 无法以分享码或链接分享：{$cause}
share-own-version-kept = 现在显示的是链接或文件中的状态。你自己在这一站的修改仍然保留，可从课程目录打开。
problem-code-needs-course = 这个分享码属于某份讲稿中的一站，请在程序窗口中打开完整的链接
problem-code-names-files = 分享码只能引用内置的形体和纹理；场景用到文件时，请保存后再分享
problem-code-damaged = 分享码已损坏或不完整，请重新完整复制
problem-code-too-large = 分享码最多容纳 {$kilobytes} KB，请改为保存文件
problem-internal = pixelstep 处理此设置时发生内部错误；请撤销或修改设置后继续
problem-no-window = 无法打开窗口（{$cause}）；其他命令不需要显示器
problem-no-data = 此面板没有可按该格式导出的内容
problem-no-questions = 本课没有可用于练习卷的问题

## Keys

keys-stepping = 单步执行
keys-lessons = 课程
keys-presenting = 演示
keys-files = 文件
keys-pointer = 鼠标
    .about = {$device ->
        [touch]
            - **点击**图像可选取像素，点击物体可选中它。
            - **双指张开**可放大，再用单指拖动可平移。
            - **双击**可重新显示整幅图像。
            - **拖动**圆点可移动它，拖动世界视图可旋转。
            - 用**两根手指**拖动图像，可使相机环绕。
            - **左右**拖动滑块可调值，上下拖动则滚动。
            - 在文字上**左右滑动**，可切换到其他面板。
       *[mouse] **单击**选取像素，**滚轮**缩放，按住 **Shift** 拖动可平移。拖动圆点可移动它，拖动世界视图可旋转。**右键**拖动使相机环绕，**W A S D Q E** 漫游。单击物体可选中它。用 **Tab** 可到达每个控件。
    }
key-step = 后退、前进一步
key-line = 按伪代码行单步
key-into = 进入或跳出光照计算
key-level = 选择步长
key-ends = 第一步、最后一步
key-play = 播放或暂停
key-speed = 减速、加速
key-pick = 移动选中的像素
key-to-pixel = 运行到选中的像素
key-break = 在当前行设置断点
key-run = 后退、前进到断点
key-stop = 上一站、下一站
key-reveal = 揭晓答案
key-index = 查找课程或术语
key-explore = 切换课程与探索
key-language = 切换中文与 English
key-theme = 切换浅色与深色
key-present = 演示
key-click = 翻页笔：后退、前进
key-blank = 黑屏
key-spotlight = 聚光灯
key-text = 显示本站的讲解
key-escape = 退出、关闭或停止
key-undo = 撤销、重做
key-open = 打开
key-save = 保存
key-share = 分享
key-add-stop = 添加为我的讲稿的一站
key-help = {$device ->
        [touch] 手势
       *[mouse] 快捷键
    }
conventions = 教材约定…
    .about = 在这台电脑上，课程、练习和新场景都采用这里的选择。
    .down = y 轴向下
    .up = y 轴向上
    .half = 像素中心在 0.5
    .whole = 像素中心在整数处
    .rule = {$way ->
        [up] 第 0 行在最下面，扫描线自下而上。恰在左边和下边上的像素中心算在多边形内。
        *[down] 第 0 行在最上面，扫描线自上而下。恰在左边和上边上的像素中心算在多边形内。
        }
    .kept = 当前打开的内容有自己的约定。
    .apply = 改用这里的
corners = 输入书上的多边形…
    .about = 输入或粘贴顶点的像素坐标，括号不限。顶点名会保留，第三个数是 z。
    .read = {$count} 个顶点：{$corners}
    .books = 多数教材的约定是 y 轴向上、像素中心在整数处。
    .step = 单步演示
    .type = 输入或粘贴顶点…

## Recent states, and editing by hand

file-new = 新建场景
file-texture = 从文件添加纹理…
file-in-browser = 讲稿保存在此浏览器中，可从“文件”菜单下载。
file-reread = 已重新读取场景的文件。
recents = 最近的状态…
    .about = 打开或修改过的内容都留在这里，无论是否保存。
    .none = 打开或修改过的场景会留在这里。
    .failing = 最近的修改只在本窗口打开期间保留。如果存储空间已满，请删除不再需要的内容。
    .delete = 从列表中移除这一项？原来的文件、链接或课程不受影响。
    .delete-unsaved = 永久删除这个状态？其中有尚未保存到文件的修改。
    .unsaved = {$when} · 未保存
    .now = 刚才
    .minutes = {$count} 分钟前
    .hours = {$count} 小时前
    .days = {$count} 天前
explore-more = 更多
key-object = 复制、删除选中的物体
object-hold = 移动、旋转或缩放这个物体
object-turn = 拖动以旋转
object-scale = 拖动以缩放
object-duplicate = 复制这个物体
object-name = 给这个物体命名
substance-chalk = 粉笔
substance-plastic = 塑料
substance-brass = 黄铜
substance-mirror = 镜面
substance-glass = 玻璃
door = 首页
    .begin = 从这里开始
    .about = 让渲染器停在任意一步，看看它的内部。
    .go-on = 从上次的位置继续
    .seen = {$seen} / {$stops}
step-unfold = 单步查看这幅图像是怎样画出来的
problem-no-canvas = 这个浏览器没有为 pixelstep 提供可绘图的画布。请换一个浏览器，或使用桌面程序。
