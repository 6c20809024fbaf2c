## Making a course

courses = Courses
    .about = A course is a lecturer’s own sequence of stops, exercises and pages. It can be presented with a clicker, or handed out as one file.
    .shipped = Ready-made courses
    .own = My courses
    .stops = {$count ->
        [one] 1 stop
       *[other] {$count} stops
    }
course-mine = my-course
course-new = New course…
    .hint = Choose a folder for the course. Every change is saved there at once.
course-copy = Make my own copy…
    .hint = Choose a folder for your copy, which you can then edit.
mode-write = Write
outline = Outline…
    .stops = Stops
    .order = Drag a stop to reorder it, or click it to edit it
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
    .keep-scene-hint = The stop will open with the scene as it is now. Use Explore to change the scene.
    .words-hint = Write the stop’s text in Markdown. To quote a live value, click its name above a panel.
    .notes-hint = Students never see these notes.
    .insert-fact = Quote this value in the text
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
    .answer-hint = Give a number or a fact. For a multiple-choice question, add lines that start with ( ) under the question.
    .right-choice = The right choice
    .hide = Hide a panel…
    .not-embedded = These characters are not in pixelstep’s own fonts, so they may be missing on other computers and on the web: {$characters}
    .course-title = Course title
    .stop-title = Stop title
    .stop-text = Stop text
    .shown-as-typed = Readers will see these braces as you typed them, because {$cause}.
    .fallback = Where this is blank, readers see what is written in another language.
    .no-question = The question has no text yet. Write it after the question mark in the stop’s text.
    .no-right-choice = No choice is marked as right. Choose one, or readers cannot answer.
    .undrawn = No font on this computer has these characters: {$characters}
unkept = Keep the changed scenes?
    .about = You have changed the scenes of these stops. Others will see a change only if you keep it.
    .keep = Keep and continue
    .skip = Continue without keeping
    .left = The changed scene of stop {$stop} is not in the course yet. To put it there, go back and choose Keep this scene.
damaged = “{$name}” cannot be opened.
    .has-unsaved = Some edits to “{$name}” are not saved.
    .unsaved = Your edits are not in the course’s files yet. They will be written as soon as that is possible.
    .waiting = The course’s files have been changed elsewhere and do not form a valid course. Your edits will be added once they do.
    .repair = Repair
    .save = Save as one file…
    .discard = Discard the edits that are not saved?
    .repaired = The course has been repaired. Check that each stop has the right text. The original files are in {$folder}.

## Giving it

beat =
    .sweep = Change {$name}
    .set = Set {$name} to {$value}
    .pick = Select pixel {$pixel}
    .tab = Show {$name}
    .steps = {$count ->
        [one] Take a step
       *[other] Take {$count} steps
    }
    .begin = Start the exercise
    .turn = Go to the next stop
notes =
    .next-click = Next click: {$what}
    .next-stop = Next stop: {$title}
    .last = This is the last stop.
pen = Pen
    .eraser = Eraser
    .wipe = Erase everything
    .leave = Stop drawing
qr = Open this stop on your phone
    .name = QR code
    .about = The link opens what is on the screen now, at the same step.
    .about-exercise = The link opens this exercise, with new numbers for each student.
    .about-scene = The stop’s text is too long for a QR code, so the link opens only its scene. The file has the whole course.
    .no-site = To open a code, paste it into pixelstep’s window. Type the web version’s address to get a link and a QR code too.
    .too-long = This is too long for a QR code here. If a chat app cuts it short, send the file instead.
key-pen = Pen
key-eraser = Eraser
key-notes = Speaker’s notes
key-qr = Show this stop as a QR code
key-write = Edit this stop

problem-course-damaged = this course is damaged or cut short; ask for another copy
problem-course-too-large = a course may hold at most {$megabytes} MB and {$files} files
problem-course-exists = a course or a file with this name already exists here; choose another folder
problem-outside-course = a course may use only its own files, and {$file} is not one of them
problem-not-brought = this file is outside the course’s folder; to copy it in, open Write and choose Keep this scene
problem-not-built-in = {$name} is not a built-in stop or exercise
problem-plan-unfit = the app can edit a course only if each stop is a [[stop]] table that comes after all the other tables
problem-no-popup = The browser has blocked the window for the notes. Allow pop-ups for this page.
