## The words in a line of working

working-since = since
working-and = and
working-or = or
working-count = the number that hold of

## How exactly an answer is to be given

precision-decimals = Give at least {$decimals} decimals, or an exact value such as a fraction.
precision-aimed = An angle may be {$degrees}° off.
slip-few-decimals = This is the right value, but it is rounded too far. The task asks for {$decimals} decimals.
