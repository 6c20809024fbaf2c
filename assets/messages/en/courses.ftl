## Making a course

courses = Courses
    .about = A course is a list of stops, exercises and your own pages, to give by clicker or to hand out as one file.
    .shipped = Ready to give
    .own = Mine
    .stops = {$count ->
        [one] 1 stop
       *[other] {$count} stops
    }
course-mine = my-course
course-new = New course…
    .hint = The folder to keep it in. Every change is saved there at once.
course-copy = Make my own copy…
    .hint = The folder for a copy that you can change.
mode-write = Write
outline = Outline…
    .stops = Stops
    .order = Drag into order; click to write
    .page = Add a page
    .image = Add a slide…
    .duplicate = Duplicate
    .any-language = Reader’s language
    .conventions = Fixed conventions
    .hand-out = Hand out as one file…
    .with-notes = With my notes…
    .length = Stops: {$stops}.  Clicks: {$clicks}.
write =
    .page = A new page
    .keep-scene = Keep this scene
    .keep-scene-hint = The stop will open as the screen is now. Explore changes the scene.
    .words-hint = The stop’s words, in Markdown. Click a fact over a panel to quote it.
    .notes-hint = Students never see these.
    .insert-fact = Quote this in the words
    .image = Image…
    .list = List
    .table = Table
    .formula = Formula
    .link = Link
    .controls = Controls
    .beats = What the clicker does
    .ask = Add a question
    .unask = Remove the question
    .asking = Your question?
    .because = Why that is the answer.
    .fact = A fact…
    .answer-hint = A number or a fact. For a choice, put lines that start with ( ) under the question.
    .right-choice = The right choice
    .hide = Cover a panel…
    .not-embedded = {$characters}: not in pixelstep’s own fonts, so it may be missing on other computers and on the web.
    .course-title = Course title
    .stop-title = Stop title
    .stop-text = Stop text
    .shown-as-typed = Readers will see these braces as you typed them, because {$cause}.
    .fallback = Where this is blank, readers see what is written in another language.
    .no-question = The question has no words yet. Write them after the question mark in the text.
    .no-right-choice = No choice is marked as right. Choose one, or readers cannot answer.
    .undrawn = No font here has some of this stop’s characters: {$characters}
unkept = Keep the changed scenes?
    .about = You have changed the scenes of these stops. Others will see a change only if you keep it.
    .keep = Keep and go on
    .skip = Go on without keeping
    .left = The changed scene of stop {$stop} is not in the course yet. To put it there, go back and choose Keep this scene.
damaged = “{$name}” cannot be opened.
    .has-unsaved = Some edits to “{$name}” are not saved.
    .unsaved = Your edits are not in the course’s files yet. They will be written as soon as that is possible.
    .waiting = The course’s files have been changed elsewhere and do not form a valid course. Your edits will be added once they do.
    .repair = Repair
    .save = Save as one file…
    .discard = Discard the edits that are not saved?
    .repaired = The course is repaired. Check that each stop has the right words. The files as they were are in {$folder}.

## Giving it

beat =
    .sweep = Change {$name}
    .set = Take {$name} to {$value}
    .pick = Pick pixel {$pixel}
    .tab = Show {$name}
    .steps = {$count ->
        [one] Take a step
       *[other] Take {$count} steps
    }
    .begin = Start the exercise
    .turn = Go on
notes =
    .next-click = Next click: {$what}
    .next-stop = Next stop: {$title}
    .last = This is the last stop.
pen = Pen
    .eraser = Eraser
    .wipe = Wipe it all away
    .leave = Put the pen down
qr = Open this stop on your phone
    .name = QR code
    .about = The link opens what is on the screen now, at the same step.
    .about-exercise = The link opens this exercise, with new numbers for each student.
    .about-scene = The stop’s text is too long for a QR code, so the link opens only its scene. The file has the whole course.
    .no-site = A code is opened by pasting it into pixelstep’s window. Type the address to get a link and a QR code.
    .too-long = This is too long for a QR code here. If a chat app cuts it short, send the file instead.
key-pen = Pen
key-eraser = Eraser
key-notes = Speaker’s notes
key-qr = This stop as a QR code
key-write = Write this stop

problem-course-damaged = this course is damaged or cut short; ask for it again
problem-course-too-large = a course may hold at most {$megabytes} MB and {$files} files
problem-course-exists = there is a course or a file of this name here already; choose another folder
problem-outside-course = a course may use only its own files, and {$file} is not one
problem-not-brought = this file is outside the course’s folder; in Write, Keep this scene copies it in
problem-not-built-in = {$name} is not a built-in stop or exercise
problem-plan-unfit = to be changed in the app, each stop must be a [[stop]] table, after all the other tables
problem-no-popup = The browser has blocked the window for the notes. Allow pop-ups for this page.
