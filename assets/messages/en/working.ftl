## The words in a line of working

working-since = since
working-and = and
working-or = or
working-count = number of true conditions in
working-count-values = number of values for which

## How exactly an answer is to be given

precision-decimals = Give at least {$decimals ->
        [1] 1 decimal
       *[other] {$decimals} decimals
    }, or an exact value such as a fraction.
precision-aimed = An angle may be {$degrees}° off.
precision-whole = Give the nearest whole number, or a more exact value.
precision-within = The answer may be off by {$error}.
precision-percentage = Give a percentage, with an error of less than {$error}.
    .exact = Give the exact percentage.
slip-few-decimals = This is the right value, but it is rounded too far. The task asks for {$decimals} decimals.
slip-no-exponent = A power was left out.
slip-upside-down = A fraction was turned upside down.
slip-no-division = A division was left out.
slip-no-factor = A factor was left out.
slip-term-sign = A term was taken with the wrong sign.
slip-no-term = A term was left out.
slip-swapped = Two quantities were swapped.
slip-shared-value = One value that several answers are worked from is wrong.
slip-span-end = One end of the span is wrong.
