## The revision page

revision = 复习
    .menu = 复习…
    .overview = 总览
    .next = 学习建议
    .all-mastered = 你已掌握全部课程，可以做一份模拟卷来巩固。
    .slips = 常犯的错误
    .no-slips = 暂无记录。统计每种练习最近的 {$attempts} 次作答，同一个错误出现两次就会列在这里。
    .times = {$count} 次
    .taught-in = 讲解见“{$lesson}”
    .missed = {$count ->
        [0] 错题
       *[other] 错题（{$count}）
    }
    .none-missed = 暂无错题。做错的思考题和练习会列在这里，直到你掌握为止。
    .exercise = 练习
    .question = 思考题
    .helped = 看过提示或答案
    .more = 再显示 {$count} 条
    .course = 各课掌握情况
    .mastered-of = 已掌握 {$mastered}/{$of}
    .rule = 以最近一次作答为准。练习得分达到 {$percent}%、没有留空且未看答案，即为掌握；思考题答对，且此前 {$minutes} 分钟内未看提示或答案，即为掌握。一课的思考题和练习全部掌握，该课才算掌握；有一项未达标即为薄弱。
    .no-attempts = 你开始做的每道练习、每份作业和模拟卷都会保存在这里。
    .unfinished = 未完成
standing = 掌握情况
    .mastered = 已掌握
    .weak = 薄弱
    .begun = 进行中
    .not-tried = 未做
next-step = 下一步
    .finish = 从上次停下的地方接着做完。
    .reread = 重读这一课，其中讲到了你常犯的错误。
    .exercise-again = 换一组数据，重做这道练习。
    .question-again = 重做“{$lesson}”中的这道思考题。
    .exercise = 试做“{$lesson}”的这道练习。
    .question = 试做“{$lesson}”中的这道思考题。
    .begin = 学习这一课，并完成其中的思考题。

## Mock papers

revision-paper = 模拟卷
    .about = 模拟卷从多个章节抽取练习和思考题，侧重你的错题，交卷后才评分。
    .length = {$count} 题
    .begin = 开始答卷
    .go-on = 继续做未完成的模拟卷
    .last = 上一份模拟卷：{$percent}
    .marks = 模拟卷成绩
    .show-marks = 各章得分
    .how = 各题分值相同。选择一道题，即可查看解题过程。
