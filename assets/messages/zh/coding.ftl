## Why GLSL does not compile, or cannot go on.

glsl-at-line = 第 {$line} 行：{$cause}
glsl-too-long = 代码最多 {$lines} 行、{$kilobytes} KB。
glsl-too-large = 这里太大，无法处理。
glsl-too-deep = 这里嵌套太深。请把其中一部分存入单独的变量。
glsl-memory = 这段代码要存放的数超过了 {$words} 个。请把数组改小。
glsl-lookalike = “{$found}”只是看起来像 {$plain}。请切换到英文输入法重新输入。
glsl-stray = GLSL 在注释之外不能出现“{$found}”。
glsl-directive = 只支持 #define、#undef、#ifdef、#ifndef、只带一个标志的 #if、#else 和 #endif。
glsl-macro-arguments = 宏 {$name} 需要 {$count} 个参数。
glsl-unpaired = 这个 {$found} 没有配对。
glsl-twice = 请用单独的语句修改这个变量，不要写在赋值目标的下标里。
glsl-uniform = 只有“uniform float”可以带滑块。
glsl-unsupported = 这里不能使用“{$found}”。
glsl-struct = 请给每个结构体起名，并在其他结构体之外声明。
glsl-array-size = 数组的大小必须是由数字和 const int 算出的正整数。
glsl-semicolon = “{$before}”后面似乎少了一个 ;。
glsl-unexpected = 这里不应出现“{$found}”。
glsl-unfinished = 代码还没写完就结束了。
glsl-unknown = 此前没有声明过“{$name}”。
glsl-misspelt = 没有声明过“{$name}”。是不是想写“{$near}”？
glsl-no-field = 它没有名为“{$name}”的成员。
glsl-declared-twice = “{$name}”已经声明过。要修改它，请去掉前面的类型。
glsl-defined-twice = 这个函数已经定义过。
glsl-arguments = {$name} 不接受这些类型的参数。要把数 x 变成向量，请写 vec3(x)。
glsl-read-only = 不能给它赋值。如果是想比较，请写 ==。
glsl-swizzle = 这个值没有这样的分量。
glsl-void = 这个函数没有返回值。
glsl-constructor = 这些值不能构成一个 {$name}。
glsl-not-finite = 这里除以了零，或者结果不是数。需要很大的数时，请写 1e30。
glsl-not-constant = 在函数之外，初值必须是常量。
glsl-misfit = 这里的类型不匹配。
glsl-type = 只能使用 float、int、uint、bool 及其向量、矩阵、数组和结构体。
glsl-mismatch = 这里的类型是 {$found}，但需要的是 {$wanted}。{$converts ->
    [yes] 如果确实想转换，请写 {$wanted}(…)。
    *[no] {""}
    }
glsl-operands = 这个运算符不能用于 {$left} 和 {$right}。{$remainder ->
    [yes] 浮点数请写 mod(a, b)。
    *[no] {""}
    }
glsl-no-array = {$found} 类型的值不能带下标。
glsl-return = 这个函数声明的返回类型是 {$wanted}。
glsl-no-loop = “{$found}”必须写在循环里。
glsl-no-body = 这个函数只有声明，没有定义。
glsl-recursion = GLSL 的函数不能直接或间接调用自己。请改用循环。
glsl-no-entry = 必须有函数 {$heading}。
glsl-other = 无法理解这里的写法（{$cause}）。
glsl-fault-index = 下标是 {$index}，但必须在 0 到 {$last} 之间。
glsl-fault-division = 整数除以了零。
glsl-fault-return = 函数执行到了末尾，却没有 return。
glsl-fault-endless = 运行太久了。这个循环会结束吗？
glsl-fault-nan = 这里得到 NaN（不是数）。请检查是否有 0/0，或对负数开方、求幂。
glsl-fault-outside = ({$x}, {$y}) 不是画面中的像素。
glsl-fault-polygon = polygon 的值是 {$polygon}，屏幕上没有这个多边形。

## Its steps.

coded-statement = 你的一条语句
    .say = 第 {$line} 行：{$deed ->
        [enter] 进入 {$code}
        [store] {$code}  得到 {$value}。
        [test] {$code}  为 {$value}。
        [return] {$code}  返回 {$value}。
        *[other] {$code}
        }
coded-call = 调用 light(N, L, V, Il)
    .say = 调用你的函数：N = {$normal}，L = {$l}，V = {$view}，Il = {$il}。
coded-fault = 若出错：标记该像素
    .say = 第 {$line} 行：{$cause}
phong-returned = 累加它的返回值
    .say = 对光源 {$light}，你的函数给出 {$diffuse}。
phong-added = 返回 A + 累加的和
    .say = 环境光 {$ambient} + 你的光照 {$diffuse}{$others ->
        [yes] {" "}+ 自发光与镜面 {$rest}
        *[no] {""}
        } = {$color}。
formula-coded = 你的 light()
own-begin = 清空画面；begin()
    .say = 画面被清为背景色。
own-polygon = 对每个多边形：draw()
    .say = draw() 得到多边形 {$polygon}，它有 {$count} 个顶点。
own-statement = 你的一条语句
    .say = {coded-statement.say}
own-plot = plot(x, y, 颜色)
    .say = 第 {$line} 行把 {$color} 写入像素 ({$x}, {$y})。
own-finish = finish()
    .say = 所有多边形都已给出。
own-fault = 若出错：停止
    .say = {coded-fault.say}
own-corners = 有多边形的顶点超过 {$limit} 个，这是 draw() 能接收的上限
counter-writes = 写入的像素
counter-steps = 步数

## Logs.

log-empty = 没有任何一行是写入记录。请为写入的每个像素输出 x y r g b
log-form = 一次写入是 x y r g b，后面可以再跟 z 和多边形编号
log-number = “{$found}”不是数
check-parting = {$line ->
    [0] 这是第一次让像素最终出错的写入。
    *[other] 它由日志第 {$line} 行写入，这是第一次让像素最终出错的写入。
    }
check-unwritten = 像素 {$pixel} 从未被写入。

## The panels.

panel-source = 你的代码
panel-variables = 变量
panel-code-vectors = 你的向量
panel-watch = 变量全图
panel-beside = 与正确结果对照
column-variable = 变量
column-code = 代码
column-log-line = 行
column-written = 颜色
column-yours = 你的
column-right = 正确的
explore-code = 自己写
    .hint = 用 GLSL 写光照或光栅化，并逐步前进、后退。其他语言的程序，请用“文件”菜单中的“检查我的渲染器”打开它的写入日志（.log）。
coding-begin-light = 自己写光照
coding-begin-draw = 自己写光栅化
coding-end-light = 改回内置光照
coding-end-draw = 改回内置光栅化
coding-end-log = 关闭日志
coding-diagnose = 诊断
coding-none = 这里还没有你自己的代码。请在“探索”的“自己写”中开始。
coding-pick = 点击一个被照亮的像素，查看那里的变量。
coding-step = 单步进入你的代码，查看其中的变量。
coding-no-vectors = 现在没有变量是方向向量。
coding-watch = {$device ->
        [touch] 点击一个变量，查看它在整幅画面上的值。
       *[mouse] 指向一个变量，查看它在整幅画面上的值。
    }
coding-watched = {$name}：{$when ->
    [now] 当前的值
    [light] 每个像素最后一次调用后的值
    *[draw] 每个像素最后一次写入时的值
    }
coding-marked = 代码在品红色像素处出错。{$cause}
coding-go = 转到那里
coding-hint = 画面随输入更新。点击像素可单步执行，点击行号可设断点。
coding-stepping = {$device ->
        [touch] 用箭头按钮单步，时间轴的末端是完成的画面。
       *[mouse] 用 ← 和 → 单步，按 End 回到完成的画面。
    }
coding-picked = 已选中像素 {$pixel}。
coding-step-pixel = 单步此像素
coding-breakpoint = 在你的代码第 {$line} 行中断
coding-right = 正确的
coding-same = 两幅画面相同。
coding-differing = 不同的像素：{$count}
coding-first = {$kind ->
    [write] 第一次错误写入 {$pixel}
    [unwritten] 从未写入：{$pixel}
    *[pixel] 第一个是 {$pixel}
    }
coding-given-light = 每个光源都会调用一次 `light`，包括表面背后的光源。`N`、`L`、`V` 是单位向量，`Il` 是光源颜色。还可以读取 `vec3 C`、`ka`、`kd`、`ks`、`gloss`、`P`，`float n` 和 `vec2 uv`。环境光会自动加上。
coding-given-draw = 每个多边形都会调用一次 `draw`，顶点是 `v[0]` 到 `v[count - 1]`。每个顶点有以像素为单位的 `x`、`y`，越近越大的 `z`，以及 `w`、`uv`、`color`。像素中心在 (x + 0.5, y + 0.5)。`shade(x, y)` 给出多边形在该处的颜色，`plot(x, y, color)` 写入像素。

## The exercises.

coding-passed = 已完成：你提交检查的代码通过了全部 {$scenes} 个场景。
coding-failed = {$scenes} 个场景中的第 {$scene} 个还不对，现已显示。{$cause}
coding-given-up = 本题记为未完成。
coding-solution = 显示参考答案
exercise-code-diffuse = 编程：漫反射
    .statement = 补全函数，使它返回漫反射项 $I_l \, k_d \, C \, (N \cdot L)$。位于表面背后的光源不应有贡献。请在标有 `/* ? */` 的地方填写代码。
exercise-code-toon = 编程：卡通着色
    .statement = 把表面的明暗分成几个色带。令 `level` 等于 $N \cdot L$ **向上**取整到 $1/3$ 的整数倍；光源位于表面背后时取 0。请在标有 `/* ? */` 的地方填写代码。
exercise-code-phong = 编程：Phong 光照模型
    .statement = 补全函数，使它返回 $I_l \, (k_d \, C \, (N \cdot L) + k_s (R \cdot V)^n)$，其中 $R$ 是 $L$ 关于 $N$ 的反射向量。点积为负时按 0 计。光源位于表面背后时，也可以像内置的光照那样略去高光。请在标有 `/* ? */` 的地方填写代码。
exercise-code-halfway = 编程：半角向量
    .statement = 实现 Blinn–Phong 光照模型，返回 $I_l \, (k_d \, C \, (N \cdot L) + k_s (N \cdot H)^n)$，其中半角向量 $H$ 是平分 $L$ 与 $V$ 夹角的单位向量。位于表面背后的光源不应有贡献。请在标有 `/* ? */` 的地方填写代码。
exercise-code-gloss = 编程：光泽贴图
    .statement = 给 Phong 光照模型加上光泽贴图，返回 $I_l \, (k_d \, C \, (N \cdot L) + g \, k_s (R \cdot V)^n)$，其中 $g$ 是光泽贴图的值，由 `gloss` 给出。点积为负时按 0 计。请在标有 `/* ? */` 的地方填写代码。
exercise-code-barycentric = 编程：重心坐标
    .statement = 填充三角形，并用重心坐标对各顶点的 `color` 插值。像素中心与两个顶点所成三角形的有向面积除以总面积，就是第三个顶点的权重。有负权重的像素在三角形之外。请在标有 `/* ? */` 的地方填写代码。
exercise-code-depth-test = 编程：深度测试
    .statement = 三个三角形相互贯穿。用深度缓冲消隐，使每个像素显示最近的三角形。$z$ 越大离视点越近，且 $z$ 可能为负。深度相等时，显示哪一个都可以。请在标有 `/* ? */` 的地方填写代码。
exercise-code-spans = 编程：填充凸多边形
    .statement = 逐行填充凸多边形。求各边与过该行像素中心的扫描线的交点，写入**中心**位于两个交点之间的像素。请在标有 `/* ? */` 的地方填写代码。
exercise-code-scanline = 编程：扫描线算法
    .statement = 用活化边表填充凹多边形。对每条扫描线，先插入从该行开始的边，把活化边按 $x$ 排序，填充中心位于每对边之间的像素；再删除到该行结束的边，并更新其余各边的 $x$。请在标有 `/* ? */` 的地方填写代码。
exercise-code-perspective = 编程：透视校正插值
    .statement = 给一个伸向远处的三角形贴纹理。`uv / w` 和 `1 / w` 在屏幕上线性变化，`uv` 本身则不是。求每个像素透视校正后的 `uv`，并写入 `shade(x, y, uv)`。请在标有 `/* ? */` 的地方填写代码。
