## The revision page

revision = Revision
    .menu = Revision…
    .overview = Overview
    .next = What to do next
    .all-mastered = You have mastered every lesson. Try a mock paper to keep in practice.
    .slips = Mistakes that you repeat
    .no-slips = There are none at present. A mistake appears here once you have made it twice in your last {$attempts} attempts at each exercise.
    .times = {$count} times
    .taught-in = Taught in “{$lesson}”
    .missed = {$count ->
        [0] Missed
       *[other] Missed ({$count})
    }
    .none-missed = There are none at present. A question or an exercise that you get wrong stays here until you master it.
    .exercise = Exercise
    .question = Question
    .helped = With help
    .more = Show {$count} more
    .course = Your lessons
    .mastered-of = {$mastered} of {$of} mastered
    .rule = Only your latest attempt counts. You master an exercise by earning {$percent}% of its marks, with no empty cell and without “Show me”. You master a question by answering it correctly, with no help in the previous {$minutes} minutes. A lesson is mastered when all its exercises and questions are, and is weak if you have missed any of them.
    .no-attempts = Every exercise, assignment and mock paper that you begin is kept here.
    .unfinished = Unfinished
standing = Standing
    .mastered = Mastered
    .weak = Weak
    .begun = In progress
    .not-tried = Not tried
next-step = Next step
    .finish = Continue this from where you left off.
    .reread = Read this lesson again. It explains a mistake that you keep making.
    .exercise-again = Do this exercise again, with new numbers.
    .question-again = Answer this question from “{$lesson}” again.
    .exercise = Try this exercise from “{$lesson}”.
    .question = Try this question from “{$lesson}”.
    .begin = Go through this lesson, and answer its questions.

## Mock papers

revision-paper = Mock paper
    .about = A mock paper has exercises and questions from several chapters, with more of those that you missed. Nothing is marked until you finish.
    .length = {$count} tasks
    .begin = Begin
    .go-on = Continue your unfinished paper
    .last = Your last paper: {$percent}
    .marks = Your marks
    .show-marks = Marks by chapter
    .how = All the tasks have the same weight. Choose one to see its worked solution.
