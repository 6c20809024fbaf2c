## Practising

practice = 练习
    .begin = 练习 › {$title}
    .easy = 简单
    .hard = 较难
    .exam = 考试
    .another = 换一题
    .own = 使用自己的多边形…
    .leave = 退出
    .stage = 第 {$stage} 步，共 {$stages} 步
    .give-up = 看答案
    .next = 下一步
    .next-blank = 下一格
    .hide-keyboard = 收起键盘
    .next-task = 下一题
    .previous = 上一步
    .right = 正确。
    .goes-on = 下一步将从正确的数值继续计算。
    .replay = 单步查看
    .replay-slip = 重现我的错误
    .score = 满分 {$of} 分，得 {$marks} 分
    .aside = 练习尚未关闭。
    .aside-slip = 这次运行重现了你的错误，其中的数值是错的。
    .your-slip = 你的错误
    .right-working = 正确的解题过程
    .whole-working = 这一步的完整解题过程
    .seed = 随机种子 {$seed}
    .share = 分享这道题…
    .back = 返回练习
    .empty = {$label} 尚未填写。
    .keys = {$form}{$cells ->
        [1] {$device ->
            [touch] 点击空格即可填写。
           *[mouse] 按 Enter 检查答案。
        }
       *[other] {$device ->
            [touch] 点击空格即可填写。
           *[mouse] 按 Enter 跳到下一格，填完后再按即可检查。
        }
    }
    .was-right = 第 {$stage} 步正确
second-try = {$count ->
        [1] 你还可以再试一次。
       *[other] 有 {$count} 个空答错了，每个空都有提示。你还可以再试一次。
    }改对的空得一半的分。
    .wrong = {$label}：{$given} 不对。
    .no-hint = 请重读题目，并逐步检查你的演算。
    .carried = 其余可修改的空是由前面的错值正确推出的，已经得分。
    .unchanged = 请先修改答案，或者选择“看答案”。
give-up = {$empty ->
        [0] 这一步将按现在的答案评分，之后不能再改。
       *[other] 还有 {$empty} 个空没有填，它们将不得分，之后也不能再填。已填的答案照常计分。
    }
    .code = 将按现在的代码评分。如果没有通过，这道题不得分。
    .confirm = 显示答案
    .refuse = 继续作答
verdict = 你的答案：{$given}
    .second = 第二次：{$given}
    .empty = 未作答
    .key = 正确答案：{$key}
    .follows = 此空照常得分：它是由你在“{$label}”中的答案正确推出的。
    .follows-several = 此空照常得分：它是由你前面的答案正确推出的。
    .same-slip = 此空照常得分：它与“{$label}”错在同一处，不重复扣分。
    .half = 第二次答对，得一半的分。
    .earlier-steps = 前面的步骤
    .one-component = 只有 {$axis} 分量有误，正确的算法是：
    .misworked = 按下面的错误算法，恰好得到你的答案：
    .error-line = 你很可能错在这一步，正确的算法是：
    .symbol = ：{$meaning}。
    .answer-to = “{$label}”的答案
    .legend = 你的答案
    .legend-pixels = 实心：多填的；空心：漏填的
    .likely-cause = 可能的原因：{$cause}
    .without-slip = 若没有出错：{$key}
    .cell-right = {$label}：{$key}。你的答案得分。
    .cell-wrong = {$label}：{$key}。你的答案有误。
practice-label = {$row}，{$column}
practice-form = 请输入一个数，如 −0.75 或 3/4。
    .choice = 请从给出的选项中选一个。
    .pixels = 请输入像素的 x 坐标，如 2–4, 7；没有则填“-”。
    .angle = 请输入角度（以度为单位）；没有则填“-”。
    .list = 请输入 {$count} 个数，用逗号隔开。
practice-working = 你的演算
practice-patch = 面片 {$i}
practice-yes = 是
practice-no = 否
practice-no-polygon = 这个练习不能指定多边形；edge-table 和 active-edges 可以
practice-large-polygon = 练习中的多边形至多 {$corners} 个顶点，x 和 y 不超过 {$side}
practice-flat-polygon = 这个多边形不与任何扫描线相交，没有可填的内容

## Assignments

assignment = 作业
    .number = 你的学号
    .name = 你的姓名
    .why = 题目中的数据由学号生成，不填学号时由姓名生成，因此每次输入必须一致。
    .start = 开始
    .rename = 不是本人？
    .done = 共 {$tasks} 题，已完成 {$done} 题
    .how-marked = 已填的答案即使没有检查也会计分。第二次才答对的空得一半的分。
    .hand-in = 交作业…
    .begun = 你的作业
    .points = {$points} 分
    .heading = {$title}（{$points}）
    .total = 你的成绩：{$mark} 分（满分 100）
    .changed = 这道题是你在另一个版本的 pixelstep 中开始做的，当时的数字与现在不同。请告诉老师。
withheld = 交作业之前没有提示，也不显示答案。在此之前，你可以修改任何答案。
    .mock = 这份试卷做完后才评分。在此之前，你可以修改任何答案。
    .begun = 共 {$tasks} 题，已作答 {$begun} 题
    .keys = {$form}{$device ->
        [touch] 点击空格即可填写。
       *[mouse] 按 Enter 跳到下一格。
    }
    .panel = 评分之后才会显示。
    .spare = 表中的空格不一定都要填。
    .unreadable = 无法识别“{$label}”中填的内容。{$form}
    .finish = 交卷并评分
    .final = 作业只能交一次。交了以后会显示成绩和解答，答案不能再改。{$empty ->
        [0] 已填的答案都会计分。
       *[other] 还有 {$empty} 题没有作答。
    }
    .final-mock = 交卷后会显示成绩和解答，答案不能再改。{$empty ->
        [0] 已填的答案都会计分。
       *[other] 还有 {$empty} 题没有作答。
    }
    .agree = 确定提交
    .agree-mock = 确定交卷
    .refuse = 继续作答
    .over = 答案已锁定。你还需要把作业发送给老师。
    .show = 发送作业…
assignment-weight = 权重应是 0 到 {$limit} 之间的数
assignment-weightless = 至少要有一道题的权重大于 0
assignment-no-lesson = 这里没有“{$found}”这一课。引用教师自编课程的文件只能和那门课程放在一起使用；请改发作业的分享码或链接，其中带有题目
assignment-needs-file = 这道题要用到文件 {$file}，而作业只能携带文字；请改用内置的形状和纹理，题目中也不要插图
assignment-unmarkable = 这道题的答案既不是数也不是选项，无法评分
assignment-other-problem = 未评分：这名学生做的第 {$task} 题与本版本 pixelstep 出的题不同。请用学生所用的版本批改。
assignment-untitled = 作业需要一个标题
assignment-empty = 作业至少要有一道题
assignment-no-question = “{$found}”不是带有填空题或选择题的小节
assignment-none = 这不是作业，也不是练习
assign = 布置作业…
    .about = 每名学生的题目数据各不相同。作业供练习使用，不能防止作弊。
    .title = 标题
    .exercises = 练习
    .questions = 思考题
    .chosen = 题目及其难度和权重
    .weight = 这道题相对于其他题所占的分量
    .incomplete = 还不能发给学生：{$cause}。
    .withhold = 交作业之前不给提示和答案
    .refused = 无法布置这道题：{$cause}
    .nothing = 请从列表中选题。
    .remove = 移除
    .raise = 上移
    .class = 学生名单
    .class-hint = 每行一个姓名，或连同表头粘贴表格
    .in-app = 在 pixelstep 中完成
    .sheets = 打印用练习卷…
    .key = 练习卷答案…
    .sheets-about = 每名学生的卷面数据与其屏幕上的相同。
    .quiz = 打印用测验卷…
    .quiz-key = 测验卷答案…
    .quiz-about = 每名学生的卷面数据与其屏幕上的不同。再次打印得到的仍是同一份测验。
    .try = 试做
file-deliver = 保存文件…
    .hint = 请选择文件的保存位置。
file-mark = 批改作业…
    .hint = 存放作业的文件夹或 .zip 压缩包，或含有作业代码的文件。也可以直接粘贴作业代码。
    .folder = 选择文件夹…
file-class = 打开学生名单…
    .hint = Excel 或 CSV 文件。其中的学号和姓名将替换现有的名单。
    .open = 打开文件…
file-worksheet-key = 导出练习卷答案…
class-too-long = 名单至多 {$limit} 人
class-read = 共 {$count} 人，第一位是 {$first}。
class-too-long-to-print = 一次至多为 {$limit} 人打印；请把名单分成几份
class-heading-number = 学号
class-heading-name = 姓名
class-workbook = 网页版不能读取 Excel 文件；请把表格另存为“CSV UTF-8”后再打开，或直接粘贴单元格
class-not-utf8 = 这不是 UTF-8 文本，Excel 保存普通的“CSV”时用的是 GBK 等本地编码；请另存为“CSV UTF-8”，桌面版也可以用 .xlsx
class-which-sheet = 无法确定哪个工作表是学生名单；请给相应的列加上表头“姓名”或“学号”
class-error-value = 这里应当是一个学生，表格中却是错误值 {$found}；请改正该单元格后重新保存
problem-workbook = 无法作为工作簿读取：文件已损坏、设有密码，或是其他类型的文件；请用表格软件打开，另存为 .xlsx
class-unknown-heading = 这一行像是表头；请把相应的列命名为“学号”和“姓名”，或删除这一行
class-rounded-number = 表格软件把学号舍入成了 {$found}；请把该列设为文本格式后重新导出
class-empty = 名单中没有姓名

marks = 成绩
    .save = 保存为 CSV…
    .save-workbook = 保存为 Excel…
    .students = 学生成绩
    .tasks = 各题情况
    .student = 学生
    .total = 总分
    .task = 第 {$task} 题
    .fact = {$name}：{$value}
    .compare = 有了学生名单，成绩中就会列出未交作业的学生。
    .none = 还没有收到作业。请添加作业文件，或把作业代码粘贴到这里。
    .add-files = 添加作业…
    .lists = 其他作业
    .marking = {$title}：还有 {$count} 份正在批改…
    .added = 新增 {$count} 份。
    .known = 有 {$count} 份已在列表中。
    .elsewhere = 有 {$count} 份属于其他作业，已存入相应的列表。
    .select = 选择一个学生，即可对照正确答案查看其作答。把更多作业代码粘贴到这里即可追加。
    .kept = 这个列表含有学生的姓名和答案，会一直保存在这台电脑上，直到你把它删除。
    .delete = 删除这份作业
    .delete-question = 要从这台电脑上删除这份作业吗？删除后无法恢复。
    .delete-list = 删除整个列表
    .delete-list-question = 要从这台电脑上删除这次作业的全部提交吗？删除后无法恢复。
review = 学生的作答
    .back = 全部学生
    .previous = 上一个
    .next = 下一个
    .mark = {$mark} 分（满分 100）
    .rival = 对比该生的另一份作业
    .choose = 决定之后，请删除不计成绩的那一份。
    .task = {$title}：{$marks} / {$blanks}，得分率 {$mark}%
    .blank = 填空
    .answer = 学生的答案
    .key = 正确答案
    .marks = 得分
    .verdict = 判定
    .empty = （空）
    .right = 正确
    .follows = 由本人前面的答案正确推出
    .same-slip = 与前面错在同一处，不重复扣分
    .half = 第二次答对
    .wrong = 错误
    .failed = {$scenes} 个场景中的第 {$scene} 个不对。{$cause}
    .their-code = 学生的代码
    .our-code = 参考答案
marks-waiting = 正在批改…
marks-unreadable = 无法读取这个文件。
marks-headline = {$title}：已批改 {$marked} 份，未批改 {$refused} 份。
marks-damaged = 代码已损坏或不完整。
marks-no-hand-in = 这个文件或文件夹中没有作业。
marks-other-version = 这份提交属于本作业的另一个版本。
marks-foreign = 这份提交属于另一次作业：{$title}。
marks-repeated = 重复提交，已批改完成得最多的一份。
marks-rival = 该生还交了不同的作业，请决定以哪份为准。
marks-rival-count = 有 {$count} 份需要决定以哪份为准。
marks-missing = 未交。
marks-missing-count = {$count ->
    [0] 名单中的学生都已交作业。
   *[other] 有 {$count} 人未交。
}
marks-weighted = {$title}（占 {$share}%）
marks-unlisted = 不在名单中。
marks-name = 姓名
marks-bad-archive = 压缩包已损坏、设有密码，或不是普通的 .zip 文件。
marks-nested-archive = 压缩包嵌套的层数太多。
marks-too-much = 一次最多读取 {$files} 个文件、解压 {$megabytes} MB；请分批批改
marks-unfinished = 未做完。
marks-most = {$what}（{$count}）
column-student = 学生
column-mark = 成绩
column-note = 备注
column-file = 文件
column-task = 题目
column-mean = 平均分
column-missed = 错得最多
column-slip = 最常见的错因

## Paper

solve-given = 已知
solve-working = 解题过程
solve-answers = 答案
solve-input = solve 的输入应是一道练习题（如 exercise:bresenham:7 或 exercise:bresenham:7:hard），或带有思考题的小节（如 phong:3）。用“pixelstep exercises”和“pixelstep lessons”可以列出所有 ID。
solve-no-question = 本节没有问题
worksheet-student = 姓名：{$student}
worksheet-numbered-student = 学号：{$number}　姓名：{$name}
worksheet-quiz = 测验：{$title}
worksheet-room = 演算
worksheet-fixed-tasks = 下列题目的数据是固定的，因此与作业相同：{$tasks}。
worksheet-key-of = 答案：{$student}
worksheet-one-file = 答案需要单独的文件
practice-only-conventions = 练习只能设置 conventions
