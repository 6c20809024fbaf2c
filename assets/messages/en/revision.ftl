## The revision page

revision = Revision
    .menu = Revision…
    .overview = Overview
    .next = What to do next
    .all-mastered = You have mastered every lesson. A mock paper will keep it fresh.
    .slips = Slips that recur
    .no-slips = None at present. A slip appears here once you have made it twice, counting your last {$attempts} attempts at each exercise.
    .times = {$count} times
    .taught-in = Taught in “{$lesson}”
    .missed = {$count ->
        [0] Missed
       *[other] Missed ({$count})
    }
    .none-missed = Nothing at present. A question or an exercise that you miss stays here until you master it.
    .exercise = Exercise
    .question = Question
    .helped = With help
    .more = Show {$count} more
    .course = Your lessons
    .mastered-of = {$mastered} of {$of} mastered
    .rule = Your latest try counts. An exercise is mastered with {$percent}% of its marks, no empty cell and no “Show me”. A question is mastered by a right answer with no help in the {$minutes} minutes before. A lesson is mastered when all of these are, and weak while any falls short.
    .no-attempts = Every exercise, assignment and mock paper that you begin is kept here.
    .unfinished = Unfinished
standing = Standing
    .mastered = Mastered
    .weak = Weak
    .begun = Begun
    .not-tried = Not tried
next-step = Next step
    .finish = Finish this, from where you left it.
    .reread = Read this lesson again. It explains a slip that you keep making.
    .exercise-again = Do this exercise again, with new numbers.
    .question-again = Answer this question of “{$lesson}” again.
    .exercise = Try this exercise of “{$lesson}”.
    .question = Try this question of “{$lesson}”.
    .begin = Go through this lesson, and answer its questions.

## Mock papers

revision-paper = Mock paper
    .about = Exercises and questions from several chapters, weighted towards what you missed. Nothing is marked until you finish.
    .length = {$count} tasks
    .begin = Begin
    .go-on = Go on with your unfinished paper
    .last = Your last paper: {$percent}
    .marks = Your marks
    .show-marks = Marks by chapter
    .how = Every task counts the same. Choose one to see its worked solution.
