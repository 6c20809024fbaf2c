# Saving, and the lists of saved work.

delete = 删除…
    .confirm = 删除
    .refuse = 保留

## The warning that saving fails

unsaved = 未保存的内容
    .warning = 当前无法保存你的修改
    .short = 未保存
    .help = 解决办法
    .about = 最近的修改只存在于本窗口中，关闭窗口就会丢失。程序每隔几秒会自动重试。如果存储空间已满，请删除不再需要的内容；也可以把内容另存为文件，放到别处。
    .over = 保存已恢复正常，所有内容都已保存。
    .retry = 立即重试
    .recents = 清理最近打开的场景…
    .attempts = 清理练习记录…
    .stay = 不关闭窗口
    .close-anyway = 放弃修改并关闭
    .close = 关闭窗口

## Attempts at an exercise

attempts = 练习记录（{$count}）
    .row = {$number}. {$level} · {$when}
    .own-polygon = {$number}. {$level}，自选多边形 · {$when}
    .delete = 要永久删除这条记录及其答案和得分吗？
    .others = 在另一个窗口中输入的内容
    .other = {$label}：{$text}
    .other-code = 代码，共 {$lines} 行
    .use = 改用此版本
    .delete-other = 要永久删除这个版本吗？

## Code that was taken out of a document

set-aside = 以前写的代码（{$count}）
    .start-again = 重新编写
    .row = {$part}，{$lines} 行
    .delete = 要永久删除这段代码吗？
set-aside-light = 光照
set-aside-draw = 光栅化
