## Practising

practice = Practice
    .begin = Exercise › {$title}
    .easy = Easy
    .hard = Hard
    .another = Another one
    .own = My own polygon…
    .leave = Leave
    .stage = Step {$stage} of {$stages}
    .give-up = Show me
    .next = Next step
    .next-blank = Next cell
    .hide-keyboard = Hide the keyboard
    .next-task = Next task
    .previous = Previous step
    .right = Right.
    .wrong = **{$label}** is {$key}, not {$given}.
    .unanswered = **{$label}** is {$key}.
    .more = {$count} more are wrong.
    .goes-on = The next step goes on from the right values.
    .replay = Step through it
    .replay-slip = Replay my slip
    .score = {$right} of {$of} right
    .aside = Your exercise is waiting.
    .back = Back to it
    .empty = {$label} is still empty.
    .keys = {$form} {$device ->
        [touch] Tap a cell to fill it in.
       *[mouse] Enter goes to the next cell, and then checks.
    }
    .was-right = Step {$stage} was right
practice-label = {$row}, {$column}
practice-form = Type a number, such as −0.75 or 3/4.
    .choice = Choose one of those offered.
    .pixels = Type the pixels’ x, such as 2–4, 7; or a dash for none.
    .angle = Type an angle in degrees, or a dash for none.
    .list = Type {$count} numbers, with commas between.
practice-working = Your working
practice-conventions = {$way ->
        [up] y goes up,
       *[down] y goes down,
    } {$centre ->
        [whole] and pixel centres are at whole numbers.
       *[half] and pixel centres are at x + 0.5 and y + 0.5.
    } {$way ->
        [up] A centre on a left or bottom edge is inside.
       *[down] A centre on a left or top edge is inside.
    }
practice-patch = Patch {$i}
practice-yes = yes
practice-no = no
practice-no-polygon = this exercise takes no polygon; edge-table and active-edges do
practice-large-polygon = an exercise takes a polygon of at most {$corners} corners, with x and y up to {$side}
practice-flat-polygon = this polygon crosses no scan line, so there is nothing to fill in

## Assignments

assignment = Assignment
    .name = Your name or number
    .why = Your numbers follow from it, so type it the same way each time.
    .start = Start
    .rename = Not you?
    .done = {$done} of {$tasks} tasks done
    .hand-in = Hand in…
    .begun = Your assignments
assignment-untitled = an assignment needs a title
assignment-empty = an assignment needs at least one task
assignment-no-question = "{$found}" is not a stop of the course with a question that is typed or chosen
assignment-none = this is no assignment or exercise
assign = Set an assignment…
    .about = Each student gets numbers of their own. This is practice: it is no defence against cheating.
    .title = Title
    .exercises = Exercises
    .questions = Questions
    .chosen = Tasks
    .nothing = Choose tasks from the list.
    .remove = Remove
    .raise = Move up
    .class = Class list for paper, a name on each line
    .in-app = To be done in pixelstep
    .sheets = Sheets to print…
    .key = Their key…
    .try = Try it
file-deliver = Save a file…
    .hint = The file to write.
file-mark = Mark hand-ins…
    .hint = A folder of hand-ins, or a file with their codes.
file-worksheet-key = Export its key…
class-too-long = a class list may have at most {$limit} names
class-empty = the class list has no names

marks = Marks
    .save = Save as CSV…
    .open = Open this work
    .class = The class
    .students = Each student
    .none = No hand-ins have been collected. Add their files, or paste their codes here.
    .add-files = Add hand-ins…
    .lists = Other assignments
    .marking = {$title}: still marking {$count}…
    .added = Added: {$count}.
    .known = Already in the list: {$count}.
    .elsewhere = For other assignments, and kept in their lists: {$count}.
    .select = Click a row to open or delete that hand-in. Paste more codes here to add them.
    .kept = This list, with the students’ names and answers, is kept on this computer until you delete it.
    .delete = Delete this hand-in
    .delete-question = Delete this hand-in from this computer? This cannot be undone.
    .delete-list = Delete this list
    .delete-list-question = Delete all the hand-ins for this assignment from this computer? This cannot be undone.
marks-waiting = Being marked…
marks-unreadable = The file could not be read.
marks-headline = {$title}: {$marked} marked, {$refused} not marked.
marks-damaged = The code is damaged or cut short.
marks-no-hand-in = It holds no hand-in.
marks-other-version = It is for another version of this assignment.
marks-foreign = It is for another assignment: {$title}.
marks-repeated = Handed in more than once. The one that got furthest is marked.
marks-unfinished = Not finished.
marks-most = {$what} ({$count})
column-student = student
column-mark = mark
column-note = note
column-file = file
column-task = task
column-mean = mean
column-missed = most missed
column-slip = commonest slip

## Paper

worksheet-student = Name: {$student}
worksheet-key-of = Answer key: {$student}
worksheet-one-file = the key needs a file of its own
practice-only-conventions = only conventions can be set for an exercise
