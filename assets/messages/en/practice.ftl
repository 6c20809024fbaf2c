## Practising

practice = Practice
    .begin = Exercise › {$title}
    .easy = Easy
    .hard = Hard
    .exam = Exam
    .another = Another one
    .own = My own polygon…
    .leave = Close
    .stage = Step {$stage} of {$stages}
    .give-up = Show me
    .next = Next step
    .next-blank = Next cell
    .hide-keyboard = Hide the keyboard
    .next-task = Next task
    .previous = Previous step
    .right = Right.
    .goes-on = The next step continues from the correct values.
    .replay = Step through it
    .replay-slip = Replay my slip
    .score = {$marks} of {$of} marks
    .aside = Your exercise is still open.
    .aside-slip = This run makes your slip, so its values are wrong.
    .your-slip = Your slip
    .right-working = The correct working
    .whole-working = The full working for this step
    .seed = Seed {$seed}
    .share = Share this problem…
    .back = Back to the exercise
    .empty = {$label} is still empty.
    .keys = {$form} {$cells ->
        [1] {$device ->
            [touch] Tap the cell to fill it in.
           *[mouse] Press Enter to check it.
        }
       *[other] {$device ->
            [touch] Tap a cell to fill it in.
           *[mouse] Enter goes to the next cell, and checks after the last.
        }
    }
    .was-right = Step {$stage} was right
second-try = {$count ->
        [one] You have one more try.
       *[other] {$count} answers are wrong, and each has a hint. You have one more try.
    } A corrected answer earns half its mark.
    .wrong = {$label}: {$given} is not right.
    .no-hint = Read the task again, and check each step of your working.
    .carried = The other open cells follow from your slip, and have already earned their marks.
    .unchanged = Change an answer first, or choose “Show me”.
give-up = {$empty ->
        [0] This step will be marked as it stands, with no further try.
        [one] The empty cell will earn no mark, and you cannot fill it in afterwards. What you have typed still counts.
       *[other] The {$empty} empty cells will earn no marks, and you cannot fill them in afterwards. What you have typed still counts.
    }
    .code = Your code will be marked as it stands. If it fails, this exercise earns no mark.
    .confirm = Show the answer
    .refuse = Keep trying
verdict = Your answer: {$given}
    .second = Second try: {$given}
    .empty = Not answered
    .key = Right answer: {$key}
    .follows = This earns its mark, since it is worked correctly from your answer for “{$label}”.
    .follows-several = This earns its mark, since it is worked correctly from your own earlier answers.
    .same-slip = This earns its mark, since its only error is the one already counted in “{$label}”.
    .half = The second try earns half the mark.
    .earlier-steps = Earlier steps
    .one-component = Only your {$axis} component is wrong. It should be:
    .misworked = This wrong working leads to your answer:
    .error-line = Your error is probably in this step, which should be:
    .symbol = :{"\u00A0"}{$meaning}.
    .answer-to = the answer for “{$label}”
    .legend = your answer
    .legend-pixels = solid: one too many; hollow: missed
    .likely-cause = Likely cause: {$cause}
    .without-slip = Without the slip: {$key}
    .cell-right = {$label}: {$key}. Your answer counts.
    .cell-wrong = {$label}: {$key}. Your answer was wrong.
practice-label = {$row}, {$column}
practice-form = Type a number, such as −0.75 or 3/4.
    .choice = Choose one of the options.
    .pixels = Type the pixels’ x coordinates, such as 2–4, 7, or a dash if there are none.
    .angle = Type an angle in degrees, or a dash if there is none.
    .list = Type {$count} numbers, separated by commas.
practice-working = Your working
practice-patch = Patch {$i}
practice-yes = yes
practice-no = no
practice-no-polygon = this exercise does not take a polygon; only edge-table and active-edges do
practice-large-polygon = an exercise takes a polygon of at most {$corners} vertices, with x and y up to {$side}
practice-flat-polygon = this polygon crosses no scan line, so there is nothing to fill in

## Assignments

assignment = Assignment
    .number = Your student number
    .name = Your name
    .why = Your problems are generated from your student number, or from your name if you give no number. Type it the same way each time.
    .start = Start
    .rename = Not you?
    .done = {$done} of {$tasks} tasks done
    .how-marked = Whatever you have typed is marked, even if you have not checked it. An answer that is right at the second try earns half its mark.
    .hand-in = Hand in…
    .begun = Your assignments
    .points = {$points} pts
    .heading = {$title} ({$points})
    .total = Your mark: {$mark} of 100
    .changed = You began this task in another version of pixelstep, which gave it different numbers. Please tell your lecturer.
withheld = There are no hints or answers until you hand in. Until then you can change any answer.
    .mock = This paper is marked only at its end. Until then you can change any answer.
    .begun = {$begun} of {$tasks} tasks begun
    .keys = {$form} {$device ->
        [touch] Tap a cell to fill it in.
       *[mouse] Press Enter to go to the next cell.
    }
    .panel = This is shown once your work is marked.
    .spare = The table may have more cells than you need.
    .unreadable = {$label} cannot be read. {$form}
    .finish = Finish and mark
    .final = Handing in is final. You will see your marks and the solutions, and cannot change an answer afterwards. {$empty ->
        [0] Whatever you have typed is marked.
        [one] One task has no answer yet.
       *[other] {$empty} tasks have no answer yet.
    }
    .final-mock = You will see your marks and the solutions, and cannot change an answer afterwards. {$empty ->
        [0] Whatever you have typed is marked.
        [one] One task has no answer yet.
       *[other] {$empty} tasks have no answer yet.
    }
    .agree = Hand in now
    .agree-mock = Mark it now
    .refuse = Keep working
    .over = Your answers are final, but your lecturer will not have them until you send your hand-in.
    .show = Send your hand-in…
assignment-weight = a weight must be a number from 0 to {$limit}
assignment-weightless = at least one task needs a weight above 0
assignment-no-lesson = there is no lesson “{$found}” here. A file that names a lecturer’s own lesson works only beside that lesson; hand out its code or link, which holds the question
assignment-needs-file = this question needs the file {$file}, and an assignment carries only text; use built-in shapes and textures, and no image in the question
assignment-unmarkable = this question’s answer is neither a number nor a choice, so it cannot be marked
assignment-other-problem = Not marked: in task {$task} the student had a different problem from the one that this version of pixelstep sets. Mark it with the version that they used.
assignment-untitled = an assignment needs a title
assignment-empty = an assignment needs at least one task
assignment-no-question = "{$found}" is not a stop with a numeric or multiple-choice question
assignment-none = this is neither an assignment nor an exercise
assign = Set an assignment…
    .about = Each student gets different numbers. An assignment is meant for practice, and does not prevent cheating.
    .title = Title
    .exercises = Exercises
    .questions = Questions
    .chosen = Tasks, with their levels and weights
    .weight = How much this task counts in comparison with the others
    .incomplete = It cannot be handed out yet: {$cause}.
    .withhold = Withhold hints and answers until it is handed in
    .refused = That question cannot be set: {$cause}
    .nothing = Choose tasks from the list.
    .remove = Remove
    .raise = Move up
    .class = Class list
    .class-hint = Type one name on each line, or paste a table with its heading
    .in-app = To be done in pixelstep
    .sheets = Sheets to print…
    .key = Answer key…
    .sheets-about = Each student’s sheet has the same numbers as their screen.
    .quiz = Quiz to print…
    .quiz-key = Quiz key…
    .quiz-about = Each student’s quiz has different numbers from their screen. Printing again gives the same quiz.
    .try = Try it
file-deliver = Save a file…
    .hint = Choose where to save the file.
file-mark = Mark hand-ins…
    .hint = Choose a folder or .zip of hand-ins, or a file that contains their codes. You can also paste the codes themselves.
    .folder = Choose a folder…
file-class = Open a class list…
    .hint = Choose an Excel or CSV file. The numbers and names in it will replace the class list.
    .open = Open a file…
file-worksheet-key = Export the worksheet’s key…
class-too-long = a class list may have at most {$limit} names
class-read = Students: {$count}. The first is {$first}.
class-too-long-to-print = sheets can be printed for at most {$limit} students at one time; split the class list
class-heading-number = Number
class-heading-name = Name
class-workbook = the web version cannot read Excel files; save the sheet as “CSV UTF-8” and give that file, or paste its cells
class-not-utf8 = this is not UTF-8 text, since Excel saves plain “CSV” in a local encoding such as GBK; save it as “CSV UTF-8”, or as .xlsx for the desktop version
class-which-sheet = it is not clear which sheet lists the students; give their column the heading “Name” or “Number”
class-error-value = the spreadsheet has the error {$found} in place of a student; correct that cell, and save it again
problem-workbook = this cannot be read as a workbook: it is damaged, has a password, or is another kind of file; open it in a spreadsheet program and save it as .xlsx
class-unknown-heading = this seems to be a heading; call the columns “Number” and “Name”, or delete it
class-rounded-number = the spreadsheet has rounded a student's number to {$found}; format that column as text, and export it again
class-empty = the class list has no names

marks = Marks
    .save = Save as CSV…
    .save-workbook = Save for Excel…
    .students = Students
    .tasks = Tasks
    .student = Student
    .total = Mark
    .task = Task {$task}
    .fact = {$name}: {$value}
    .compare = With a class list, the marks also say who has not handed in.
    .none = No hand-ins have been collected. Add their files, or paste their codes here.
    .add-files = Add hand-ins…
    .lists = Other assignments
    .marking = {$title}: still marking {$count}…
    .added = Added: {$count}.
    .known = Already in the list: {$count}.
    .elsewhere = For other assignments, and kept in their lists: {$count}.
    .select = Choose a student to see their answers beside the key. Paste more codes here to add them.
    .kept = This list, with the students’ names and answers, is kept on this computer until you delete it.
    .delete = Delete this hand-in
    .delete-question = Delete this hand-in from this computer? This cannot be undone.
    .delete-list = Delete this list
    .delete-list-question = Delete all the hand-ins for this assignment from this computer? This cannot be undone.
review = A student’s answers
    .back = All students
    .previous = Previous
    .next = Next
    .mark = {$mark} out of 100
    .rival = Compare their other hand-in
    .choose = To choose, delete the hand-in that should not count.
    .task = {$title}: {$marks} of {$blanks}, or {$mark}%
    .blank = Blank
    .answer = Their answer
    .key = Key
    .marks = Marks
    .verdict = Verdict
    .empty = (empty)
    .right = Right
    .follows = Follows from their own earlier answer
    .same-slip = Has only a slip that is already counted
    .half = Right at the second try
    .wrong = Wrong
    .failed = Scene {$scene} of {$scenes} is not right. {$cause}
    .their-code = Their code
    .our-code = A solution
marks-waiting = Being marked…
marks-unreadable = The file could not be read.
marks-headline = {$title}: {$marked} marked, {$refused} not marked.
marks-damaged = The code is damaged or cut short.
marks-no-hand-in = This file or folder contains no hand-in.
marks-other-version = It is for another version of this assignment.
marks-foreign = It is for another assignment: {$title}.
marks-repeated = Handed in more than once. The most complete hand-in is marked.
marks-rival = This student also handed in different work. Choose which hand-in counts.
marks-rival-count = Hand-ins to choose between: {$count}.
marks-missing = Not handed in.
marks-missing-count = {$count ->
    [0] Everyone on the class list has handed in.
   *[other] Not handed in: {$count}.
}
marks-weighted = {$title} (weight {$share}%)
marks-unlisted = Not on the class list.
marks-name = name
marks-bad-archive = The archive is damaged, has a password, or is not an ordinary .zip.
marks-nested-archive = The archive is inside too many other archives.
marks-too-much = at most {$files} files, and {$megabytes} MB from archives, can be read at one time; mark them in parts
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

solve-given = Given
solve-working = Working
solve-answers = Answers
solve-input = solve takes one problem of an exercise, such as exercise:bresenham:7 or exercise:bresenham:7:hard, or a stop with a question, such as phong:3. “pixelstep exercises” and “pixelstep lessons” list the ids.
solve-no-question = this stop has no question
worksheet-student = Name: {$student}
worksheet-numbered-student = Number: {$number}    Name: {$name}
worksheet-quiz = Quiz: {$title}
worksheet-room = Your working
worksheet-fixed-tasks = The numbers in these tasks cannot vary, so they are the same as in the homework: {$tasks}.
worksheet-key-of = Answer key: {$student}
worksheet-one-file = the key needs a file of its own
practice-only-conventions = only conventions can be set for an exercise
