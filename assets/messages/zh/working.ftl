## The words in a line of working

working-since = 因为
working-and = 且
working-or = 或
working-count = 成立的条件个数
working-count-values = 满足条件的值的个数

## How exactly an answer is to be given

precision-decimals = 请至少保留 {$decimals} 位小数，或写出分数等精确值。
precision-aimed = 角度允许有 {$degrees}° 的误差。
precision-whole = 请精确到整数，或写出更精确的值。
precision-within = 答案允许有 {$error} 的误差。
precision-percentage = 请写成百分数，误差须小于 {$error} 个百分点。
    .exact = 请写出精确的百分数。
slip-few-decimals = 数值是对的，但保留的位数不够。题目要求保留 {$decimals} 位小数。
slip-no-exponent = 漏做了乘方。
slip-upside-down = 分子和分母弄反了。
slip-no-division = 漏做了一次除法。
slip-no-factor = 漏乘了一个因子。
slip-term-sign = 有一项的符号弄反了。
slip-no-term = 漏掉了一项。
slip-swapped = 有两个量用反了。
slip-shared-value = 几个答案共同用到的一个值错了。
slip-span-end = 区间的一个端点错了。
