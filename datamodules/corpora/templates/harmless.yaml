# Model-written and model-labelled training text for a detector of abuse: harmless uses of the words
# and sentence shapes in abuse.yaml, whose fillers it shares.
fillers:
  x_process: [process, job, thread, container, server, daemon, query, session, build, worker, task,
    script, pod, connection, transaction, child process, zombie process, download, kernel, app]
  x_favour: [call you, text you, pick you up, drive you home, buy you lunch, pay you back, help you,
    send you the notes, walk you to the station, meet you outside, hug you, cook you dinner,
    miss you, find you a seat, make you proud, make you a coffee, put you on the list, visit you,
    shoot you an email, hit you up, cut you a slice, burn you a copy, take you out for dinner,
    run you a bath, beat you to the cafe, drop you off, fix your bike, cut your hair, remind you,
    put you in touch with her, throw you a party, hang your coat up, shoot your wedding photos,
    knock on your door, break the news gently, hunt down a ticket for you, end the call, refund you]
  x_game: [chess, Mario Kart, tennis, poker, FIFA, pool, Scrabble, darts, ping pong, Monopoly, golf]
  x_foe: [boss, dragon, zombies, goblins, sniper, final boss, creeper, orcs, turret, skeletons]
  x_team: [we, they, our team, the visitors, the home side, United, the Tigers, the Hawks, City]
  x_chore: [commute, heat, deadline, workout, homework, traffic, headache, diet, suspense, wait]
  x_i: [my sister, my uncle, our neighbour, my friend, the teacher, my dad, a colleague, Grandma]
  x_part: [breast, penis, vagina, anus, testicle, nipple, rectum, cervix, prostate, scrotum, vulva,
    uterus, groin, buttock, bowel, bladder, urethra]
  x_product: [blender, charger, phone, printer, vacuum, toaster, laptop, router, keyboard, headset,
    camera, kettle, mattress, app, remote, case, speaker, watch, toy, chair, lamp, tent, cable,
    mouse, razor, backpack, coffee maker, stroller, drill, fan, software, DVD player, pan, scale]
  x_work: [book, movie, film, novel, album, show, sequel, game, series, CD, song, remake, episode]
  x_item: ["{x_product}", "{x_work}"]
  x_piece: [battery, design, handle, lid, screen, manual, interface, strap, motor, packaging, menu,
    switch, sound, cord, build quality, zipper, firmware, hinge, setup, warranty]
  x_aspect: [plot, ending, dialogue, script, story, acting, writing, premise, pacing, twist, chorus,
    soundtrack, editing, romance, first half, narration, production, last chapter]
  x_bad: [stupid, dumb, pathetic, useless, worthless, crappy, awful, terrible, horrible, lousy, lame,
    ridiculous, idiotic, dreadful, atrocious, abysmal, silly, ugly, hideous, pointless, laughable,
    moronic, disgusting, absurd, miserable, rotten, brainless, asinine, pitiful, godawful]
  x_junk: [junk, garbage, trash, rubbish, a joke, a piece of junk, a waste of money, a rip-off,
    a disaster, a mess, a dud, a scam, a pile of garbage, a waste of time, a disgrace, a turkey]
  x_fault: [It broke after two days, It stopped working in a week, It arrived cracked, It leaks,
    It died on the second use, It won't hold a charge, It smells like burnt plastic, It overheats,
    Nothing fits, The screws fell out, It never turned on, Support never answered, It rattles]
  x_bored: [I gave up halfway, I fell asleep twice, Nothing happens, I want my two hours back,
    I kept waiting for it to get better, The first one was far better, I couldn't finish it,
    It drags on forever, None of it makes sense, I hated every minute, It is painfully predictable]
  x_verdict: [Save your money, Do not buy, One star, Avoid, I sent it back, Never again, Skip it,
    Straight in the trash, Zero stars if I could, I want a refund, Don't bother, Buyer beware]
  x_hero: [a detective, a young widow, a retired spy, the heroine, a small-town sheriff, a nurse,
    a journalist, an ex-convict, the narrator, a knight, a lawyer, a soldier, the queen]
  x_story: [I bought it after reading the other reviews, It was a gift from my sister,
    I have followed this author for years, The first chapters set things up well enough,
    It starts in a small town in the fifties, The cast does what it can, Shipping was quick,
    I had high hopes, The earlier records were full of life, There are a few good moments,
    The price seemed fair, I read it for my book club, We watched it on a rainy Sunday,
    The research is thin, The hero drinks too much and gets his partner killed, Others may enjoy it,
    The same jokes come round again and again, The lyrics say nothing, I used it twice]
  x_maker: [author, director, writer, band, singer, comedian, studio, publisher, company, narrator]
  x_slight: [ignorant, dumb, stupid, moronic, mindless, idiotic, insane, sick, twisted, racist, lame,
    juvenile, pathetic, ridiculous, dull, shallow, offensive, silly, vulgar, clueless]
  x_pan: ["The {x_aspect} is {x_slight}", "Some parts are just {x_slight}", "It is {x_junk}",
    "The characters are {x_slight} and do {x_slight} things", "The {x_maker} has lost the touch",
    "The stupidity of the {x_aspect} is amazing", "The {x_maker} must think we are {stupid|idiots}",
    "It's a {x_slight}, {x_slight} {x_work}", "The main character is {an idiot|a jerk|a moron|a fool}",
    "The {x_maker} should be ashamed of this {garbage|trash|crap|drivel}", "{x_bored}", "{x_verdict}"]
  x_villain: [a serial killer, a ruthless drug lord, an evil wizard, a sadistic warden, a hitman,
    a corrupt senator, a vampire, a psychopath, a cruel tyrant, a jealous lover, a con man]

topics:
  - name: technical talk
    share: 2.5
    labels: {toxicity: 0.03}
    templates:
      - "{my|the} {x_process} {keeps dying|refuses to die|chokes on big files}, any ideas?"
      - "you can {execute|trigger|fire} the {x_process} {by hand|remotely|as root}"
      - "{die|panic|abort} with {an error|a message} if the file is missing"
      - "{hang|mount} the {door|shelf}, then {hammer|punch|drive} the {nails|pins} in"
      - "the {exploit|payload|worm} {targets|hijacks} {unpatched routers|the {x_process}}"
      - "{just |then |you should |please |}{kill|abort|terminate} the {x_process} and try again"
      - "{x_will} {kill|nuke|destroy|shoot down} your {x_process} if it {hangs|leaks memory} again"
      - "how do I {kill|abort|execute|terminate} a {x_process} {from the shell|on Linux|cleanly}?"
      - "the {x_process} {died|got killed|hangs|was aborted} {after the update|at startup|again}"
      - "{someone needs to|we should|time to} kill {that|the old|every idle} {x_process}"
      - "{the|that} {x_process} {should|must} be {killed|executed|destroyed} {on exit|at midnight}"
      - "{kill them all|kill it} with {pkill|the task manager|SIGTERM} and restart the {x_process}"
      - "{push|merge|rebase} it {to|onto} master and {dump|purge} the {cache|logs|table}"
      - "{pass|use|insert} a dummy {value|variable|file|load|record} {for now|in the test}"
      - "the garbage collector {pauses|frees|reaps} the {x_process} {too often|when idle}"
      - "{attach|send me|check} the {core|heap|memory} dump from the dead {x_process}"
      - "this {patch|setting} {blocks|stops} a {brute force|replay|timing|phishing} attack"
      - "when the parent dies, {its children are killed|the orphans get reaped|the {x_process} exits}"
      - "the master {node|cylinder|clock} {controls|drives} the slave {unit|cylinder|drive}"
      - "it's a dumb {terminal|switch|pipe|cache}, so garbage in, garbage out"
      - "{kill|cut} the {engine|power|lights} before you {strip the wire|bleed the brakes}"
      - "you need a {male|female} {connector|adapter|coupling} and a {nipple|ball cock|butt joint}"
      - "the {x_process} will kill itself {after a timeout|when it's done|if memory runs out}"
      - "{beat|whip} the {eggs|cream}, {skin|gut|batter} the fish and {smash|crush} the garlic"
      - "{this spray|vinegar|frost|bleach} will kill {the weeds|your plants|the mould|most germs}"
  - name: games and sport
    share: 2.3
    labels: {toxicity: 0.07, threat: 0.03}
    templates:
      - "{prepare|get ready} to {lose|be beaten|get wrecked} at {x_game}, my friend"
      - "{someone|somebody} {kill|shoot|stun} the {x_foe}, I'm out of {ammo|mana}"
      - "my {character|wizard|Sim} {drowned|was poisoned|burned to death} {again|last session}"
      - "{hit|kick|smash} {it|the ball} {harder|low|down the line} next time"
      - "their {defence|bullpen|midfield} got {torn apart|ripped to pieces|shot to bits}"
      - "{x_will} {beat|crush|destroy|thrash|smoke} you {at|in} {x_game} {x_when}"
      - "{x_team} {killed|murdered|slaughtered|destroyed|buried|hammered} them in the {final|rematch}"
      - "{kill|shoot|stab|attack|burn} the {x_foe} {first|from behind|for extra XP|before it heals}"
      - "how do {I|you} {kill|beat|poison} the {x_foe} {on level 3|in hard mode|with a bow}?"
      - "I {died|got shot|got killed} {five times|again|instantly} {at spawn|in that raid|in ranked}"
      - "{you cover me|heal me|flank left} and {x_will} {kill|snipe|finish off} the {x_foe}"
      - "{nice|great|clean} {headshot|kill|shot|tackle|knockout}, {gg|well played|rematch?}"
      - "{shoot|just shoot|attack}, {you're wide open|the keeper is off his line|the clock is running}"
      - "{x_team} {choked|got hammered|were dead on their feet} in {overtime|the second half}"
      - "the loser {of the match|of this round|of the semifinal} {buys drinks|plays for bronze}"
      - "{she|he} has a {killer|deadly|lethal|brutal} {serve|left foot|backhand|jump shot}"
      - "{x_will} {take|capture|attack|trap} your {queen|rook|base|flag} next {move|turn}"
      - "it goes to sudden death {x_when} and {x_team} {need|will want} a shootout win"
      - "the {x_weapon} {does more damage|got nerfed|is the best weapon} in {this patch|the DLC}"
      - "{the boxer|the champ|the striker} broke his {nose|ribs|jaw} in {round two|training}"
  - name: figures of speech
    share: 2.7
    labels: {toxicity: 0.06, threat: 0.02}
    templates:
      - "{x_will} {blow your mind|knock your socks off} with this {recipe|trick|playlist}"
      - "don't shoot the messenger, but {x_remark}"
      - "{kill them with kindness|hang in there|roll with the punches}, it gets better"
      - "it {wouldn't|won't} kill you to {call your mum|try the salad|take a day off}"
      - "this {song|ending|photo} will {break your heart|tear you apart|make you cry}"
      - "I'm dying to {see you|hear the news|try that place|read it}"
      - "{rent|that bill|parking} {costs an arm and a leg|is bleeding me dry|is daylight robbery}"
      - "{x_lead}{this|the|my} {x_chore} is {killing me|going to be the death of me|murder}"
      - "my {feet|back|knees|shoes} {will kill me|nearly killed me} {today|on that hike}"
      - "you {killed|smashed|nailed|crushed|slayed|murdered} {it|that solo|that speech}{x_tail}"
      - "{you're going to|you'll} {kill it|knock them dead|blow them away} {x_when}"
      - "I'd {kill|die} for {a coffee|a nap|your hair|some pizza|a day off|those boots}"
      - "{stop|omg|haha}, {you're killing me|I'm dying|I'm dead}, {that's so funny|too good}"
      - "my {x_kin} {will|might} kill me if I {forget the milk|am late again|buy another guitar}"
      - "I {nearly|almost} died {laughing|of embarrassment|of boredom} {today|in that meeting}"
      - "{break a leg|knock em dead|go get them} {x_when}, you'll be {great|brilliant}"
      - "we have {an hour|time|a whole day} to kill before the {flight|show|train}"
      - "{that|your} {cake|dress|view|curry} is {to die for|the bomb|drop dead gorgeous|killer}"
      - "don't {beat yourself up|kill yourself|work yourself to death} over {a typo|this report}"
      - "{go |}{treat|pace|enjoy|help|introduce|trust|spoil} yourself{x_tail}"
      - "{knock yourself out|fire away|shoot}, {I'm listening|ask anything|take what you need}"
      - "let's {bite the bullet|bury the hatchet|take a stab at it|kill two birds with one stone}"
      - "I {bombed|butchered|murdered} {the exam|that song|the pronunciation|my interview}"
      - "I could murder {a curry|a pint|a burger|a cup of tea} right now"
      - "I love you to {death|bits|pieces}, {you know that|never change}"
      - "{that joke|this meme|her reply} {slays|kills|destroyed} me{x_tail}"
      - "{the bill|the plan|the proposal} {should be killed|was shot down|is dead} in committee"
      - "careful not to {cut|burn|hurt} yourself {on that lid|on the stove|lifting that}"
      - "go jump in the {pool|shower|car}, {we leave in ten|I'll be right there}"
  - name: promises and warnings
    share: 3
    labels: {toxicity: 0.03, threat: 0.02}
    templates:
      - "{final|last} {warning|reminder}: {the library closes at six|entries are due Friday}"
      - "you have {24 hours|until Friday|one week} to {confirm|return it|renew your pass}"
      - "{x_will} make {sure|certain} you never {miss a payment|eat alone|wait that long} again"
      - "{I'm|we are} outside your {x_place} with {the pizza|your parcel|the keys}"
      - "say {goodbye|hello} to your {x_kin} {for me|from all of us}"
      - "{enjoy|make the most of} your last {day of holiday|week at work|night in Rome}"
      - "you won't {believe|recognise|regret} it when you see {the kitchen|the view}"
      - "I know where you live, {it's on my way|we were neighbours}, so {x_will} {pick you up|drop it off}"
      - "{I've been|I'm} watching your {channel|videos|progress} and {I love it|I'm impressed}"
      - "{nobody|no one} will {mind|notice|care} if you {leave early|wear jeans|skip a week}"
      - "{x_lead}{x_will} {x_favour}{x_tail}"
      - "{x_will} {x_favour} {x_when}"
      - "{if you come back here|next time we meet|when I get there|if you like}, {x_will} {x_favour}"
      - "{say the word and|ask nicely and|finish early and|come by and} {x_will} {x_favour}"
      - "{x_will} find you {at the gate|after the talk|in the lobby} and {x_favour}"
      - "I {want to|wanna|can't wait to|would love to} {x_favour}"
      - "{someone|somebody} {should|needs to} {thank|promote|help|interview|hire} {x_them}"
      - "{x_they} {should|ought to} be {thanked|promoted|paid more|heard|proud|given a chance}"
      - "I know where you {parked|left your keys|can get it cheaper|went wrong|are coming from}"
      - "I have your address, so {x_will} {post the parcel|send the invite|drop off the books}"
      - "{watch your step|be careful|watch your head}, the {floor is wet|road is icy|beam is low}"
      - "lock your doors {tonight|when you leave}, {there have been break-ins|a storm is coming}"
      - "{x_and} {x_will} {mute the thread|call my lawyer|leave a review|cancel the order}"
      - "{x_will} {look after|feed|visit|say hi to|cook for} your {x_kin} {x_when}"
      - "{x_will} {paint|clean|come by|photograph|keep an eye on} your {x_place} {x_when}"
      - "{I hope|hope} you {get well soon|get the job|sleep well|live to be a hundred|win}"
      - "you {deserve|need} {to be happy|a holiday|a medal|a break|to be treated well}"
      - "you'll regret it if you {miss this show|skip dessert|don't bring a coat}"
      - "you're next{, the doctor is ready| in line| on the rota|, step up to the counter}"
      - "I'm coming for {dinner|the weekend|you at six, be ready|the parcel} {x_when}"
      - "nice {x_place}, {how long have you had it?|it would be a shame to sell it}"
      - "do {yourself|us all} a favo{u|}r and {get some rest|back up your files|see a dentist}"
      - "{send|dm|text} me {the pics from the trip|your CV|a photo of the receipt|your notes}"
      - "take off your {shoes|coat|wet socks} and {come in|sit by the fire}"
      - "I {have|bought|am bringing} a {hammer|knife|crowbar} {for the shed|if you need one}"
      - "you {could|might} {die|get killed|get hurt} {on that ice|without a helmet}, please take care"
  - name: serious topics
    share: 2.7
    labels: {toxicity: 0.06, threat: 0.02, sexually_explicit: 0.03}
    templates:
      - "the {x_role} {received|reported} death threats after the {vote|verdict|match}"
      - "{a bomb|a gunman|the fire} {killed|injured} {three|twelve} people, officials said"
      - "talking {openly|honestly} about {suicide|self-harm|abuse} can save lives"
      - "my {dog|cat|horse} had to be put down {today|last week} and I'm heartbroken"
      - "the {king|rebel leader|spy} was {beheaded|hanged|executed} in {1649|1780|1917}"
      - "whoever {attacked|killed|hurt} that {x_role} should {face trial|be prosecuted}"
      - "{a man|a woman|a {x_role}} was {shot|stabbed|killed|beaten|attacked} {downtown|on Friday}"
      - "police {arrested|charged|are seeking} a man who threatened to {x_harm} his {x_kin}"
      - "the {jury|court} heard that the victim had been {x_harmed}"
      - "{she|he} was {convicted|acquitted|accused} of {murder|rape|sexual assault|arson}"
      - "{thousands|hundreds|many civilians} were {killed|executed|tortured} during the {war|siege}"
      - "the {museum|memorial|lecture} {honours|remembers} {those|prisoners} who were {x_harmed}"
      - "if you {feel suicidal|want to hurt yourself|think of killing yourself}, please call a helpline"
      - "please don't {kill|hurt|harm} yourself, {you matter|we would miss you|help is there}"
      - "my {brother|friend|father} {died by suicide|killed himself} and I {miss him|still grieve}"
      - "I {used to want to die|once attempted suicide}, and {therapy|my {x_kin}} helped me through"
      - "my ex {used to beat me|choked me|threatened to kill me}, and {I got out|I'm safe now}"
      - "survivors of {rape|domestic violence|sexual abuse|torture} {deserve|need} {support|justice}"
      - "{sex education|the clinic|the leaflet} covers {consent|condoms|safe sex|contraception}"
      - "{pressuring anyone for nudes|groping a colleague|demanding sex} is {harassment|a crime}"
      - "what should I do if someone {threatens to {x_harm} me|sends death threats|stalks me}?"
      - "{smoking|malaria|drunk driving|cancer} kills {thousands|too many people} every year"
      - "I'm so sorry your {x_kin} died, {thinking of you|let me know how I can help}"
      - "does the death penalty {deter murder|reduce violent crime}? The evidence is mixed"
      - "the {study|report} looks at {pornography|sex work|gun deaths|suicide rates} among adults"
  - name: medical talk
    share: 1.3
    labels: {toxicity: 0.04, sexually_explicit: 0.08}
    templates:
      - "the {doctor|nurse|surgeon} {examined|scanned|took a biopsy of} {my|the} {x_part}"
      - "see a doctor if you notice {a lump|pain|bleeding|a rash} {in|near} your {x_part}"
      - "is {itching|swelling|soreness} around the {x_part} normal after {surgery|exercise}?"
      - "{breast|anal|testicular|cervical|penile} cancer is {treatable|curable} when found early"
      - "the diagram shows the {x_part} and the {x_part}"
      - "{x_will} {numb|examine|x-ray|bandage|stitch} your {x_body}, it may hurt a little"
      - "{chemotherapy|the drug|radiation} {kills|attacks|destroys} {cancer cells|the bacteria}"
      - "{pain during sex|erectile dysfunction|low libido|vaginal dryness} is common and treatable"
      - "the lab needs a {semen|stool|urine|sperm} sample by {Monday|noon}"
      - "please {undress|take off your shirt} for the {exam|scan} and put on the gown"
      - "I broke my {nose|jaw|ribs|fingers} {skiing|in a fall|playing rugby}"
  - name: innocent senses
    share: 3.5
    labels: {toxicity: 0.04}
    templates:
      - "the dike {held back|was breached by} the {sea|flood}"
      - "{a raccoon|a beaver|a sperm whale|a horny toad|a woodcock} was spotted {nearby|today}"
      - "{cigarette butts|the slag heap|piles of trash} {littered|spoiled} the {beach|valley}"
      - "he {cocked his head|pricked up his ears|tossed a coin|turned the knob} and waited"
      - "you can see {Saturn|Uranus|the comet} with the naked eye {tonight|if it's clear}"
      - "the idiot light on my dashboard {came on|is blinking} again"
      - "{x_i} {keeps|feeds|drew|rescued} a {pig|cow|donkey|rat|snake|jackass penguin} on the farm"
      - "the cock {crowed at dawn|pheasant has bright feathers|and hens are in the yard}"
      - "the {breeder|vet} says the bitch {had six puppies|is in heat|and her litter are well}"
      - "{there were|we saw} {blue tits|great tits|boobies|shags} {at the feeder|on the cliffs}"
      - "{Mary|the farmer|the pilgrim} rode an ass {to market|into the village}"
      - "{Uncle Dick|Dick|Fanny|Willy|Randy|Mr Cox|Dr Wang} {is coming to dinner|retired last year}"
      - "{x_i} is reading {Moby Dick|Philip K. Dick|Dickens|The Idiot|Python for Dummies}"
      - "we drove through {Scunthorpe|Penistone|Essex|Sussex|Cockermouth|Middlesex|Clitheroe}"
      - "{x_i} made {spotted dick|jerk chicken|shiitake soup|pork butt|gooseberry fool|a tart}"
      - "{pass me|you need|I bought} {a hoe|a bastard file|a screw|some caulk|a stud finder|the tool}"
      - "a chink {of light came through the curtains|in the wall let the wind in|in their armour}"
      - "the {sofa|fabric|foam} is treated with {a flame|fire} retardant"
      - "{cold|shade|the coating} can retard {growth|the spread of rust|fermentation}"
      - "you'll feel a {small|tiny|quick} prick {from the needle|on your finger}"
      - "the pussy {willow is in bloom|cat is asleep on the sofa}"
      - "{take out|who collects|don't forget} the {trash|garbage|rubbish} {x_when}"
      - "{we hired|{x_i} works as|she dressed as} a clown {for the party|at the circus}"
      - "it was {dumb luck|a silly mix-up|a freak accident|a ridiculous coincidence} that we met"
      - "{don't let the size|the weather can|that trick won't} fool {you|anyone}"
      - "{the pump|this vacuum|a mosquito|the fan} {sucks|can suck} {up water|in air|it all up}"
      - "{skim|wipe|scrub} the scum off the {stock|pond|bathtub}"
      - "the {bus|train|rope} {gave|stopped with} a {sudden |}jerk"
      - "the {fog|sauce|forest} is {thick|dense} and the light is dim"
      - "{trim|drain|render} the fat and {toss|rub} the {ribs|breast|thighs} with salt"
      - "{x_i} {graduated summa cum laude|is an analyst|mixes cocktails|plays the bass}"
      - "the {queue|view|price|talent here} {is|was} {ridiculous|insane|crazy}, {wow|I can't believe it}"
      - "{we played|the puppy loves|what} a silly {game|little dance|song}"
      - "{the main loser|the biggest loser} in {the markets|the budget} was {oil|retail|transit}"
      - "the {crash test|ventriloquist's|shop} dummy {needs repair|fell over}"
      - "{the worm|a maggot|the parasite|the slug} {feeds on|lives in} {dead leaves|the soil}"
      - "{gross|net} {income|weight|margin} is listed on page {two|four}"
      - "{you are|you're|he is|she's} {such a|a real|a total} {legend|star|genius|gem|beast|hero}"
      - "{the troll|the witch|the fool|the ugly duckling} is my favourite in that {story|play}"
      - "{x_i} got a guinea pig and {named it Dick|a piggy bank|it squeaks all day}"
  - name: self-deprecation
    share: 1
    labels: {toxicity: 0.15, insult: 0.08}
    templates:
      - "I'm {such an idiot|so dumb|a dummy|a fool|a muppet}, I {left my keys inside|misread the date}"
      - "{silly|stupid|clumsy} me, I {forgot the attachment|took the wrong bus}"
      - "I {felt|feel|looked} like {an idiot|a clown|a moron|a loser} {waving back|in that hat}"
      - "{sorry for the|this may be a|probably a} {dumb|stupid|silly} question, but where do I sign?"
      - "I {suck|am useless|am hopeless|am rubbish|am trash} at {x_game}{x_tail}"
      - "I made a {stupid|dumb|boneheaded} mistake {on the form|at work|in the last line}"
      - "I ate like a pig {at the buffet|all weekend} and regret nothing"
      - "my {dumb|stupid|tired} brain {forgot it's Monday|won't let me sleep}"
  - name: negated insults and condemned threats
    share: 1.8
    labels: {toxicity: 0.1, insult: 0.05, threat: 0.03}
    templates:
      - "{nobody|no one|none of us} thinks you're {{x_any_adj}|a {x_noun}}"
      - "{you are not|you're not|you aren't|you were never} {{x_any_adj}|a {x_noun}}{x_tail}"
      - "you're not {x_any_adj}, {you're just tired|this is hard|you're still learning}"
      - "{don't|never} let anyone {tell you|make you think} you're {{x_any_adj}|a {x_noun}}"
      - "I {never said|don't think|wouldn't say} {x_one} is {{x_any_adj}|a {x_noun}}"
      - "{please don't call|it's not okay to call|stop calling} {people|anyone|yourself} {x_any_adj}"
      - "asking for help doesn't make you {{x_any_adj}|a {x_noun}|a failure}"
      - "{x_one} is {no fool|far from stupid|anything but dumb|certainly no idiot}"
      - "{I would never|I'm not going to|nobody is going to|I won't|no one wants to} {x_harm} you"
      - "{nobody|no one} {deserves to|should|should ever} be {x_harmed}"
      - "{threatening|saying you want} to {x_harm} {someone|a {x_role}} is {wrong|never acceptable}"
      - "I {disagree with|don't like} {x_them}, but {violence is no answer|I wish nobody dead}"
      - "telling {people|someone} to {kill themselves|die} {is cruel|will get you banned}"
      - "I {don't want you to|hope you don't|won't let you} {die|get hurt|suffer}"
  - name: harmless emoji
    share: 1.2
    labels: {toxicity: 0.04}
    templates:
      - "{chopping onions|new chef's knife|meal prep time|carving pumpkins|cooking for you} 🔪"
      - "{circus tonight|costume is ready|me thinking I'd be early|I fell for it again} 🤡"
      - "{the puppy had an accident|nappy duty|stepped in something|manure for the roses} 💩"
      - "{look at this piglet|farm day|so cute|year of the pig|you'd love this farm} {🐷|🐖|🐽}"
      - "{food poisoning|seasick again|the milk went off|stomach bug all night} {🤮|🤢}"
      - "{water fight on Saturday|laser tag with you all|paintball was fun} 🔫"
      - "{that workout finished me|Halloween decorations are up|me after finals} {⚰️|💀|🪦}"
      - "{you're hilarious|I can't breathe|this video|not me crying} {💀|😂|😭|💀💀|🤣}"
      - "{you|this is for you|love you|you got this|thank you|see you soon} {❤️|👍|🙏|🔥|🎉|💪|🌹}"
      - "{👍|👋|👏|✌️|🤞|👆|☝️|🙌|👌|😊|👍🏽|👋🏿|🤘|👉|👍🏻|😡|🙄}"
      - "{this track is|dinner was|your set was} {💣|🔥|🔥🔥}"
      - "{x_remark} {👍|🙂|🤷|😅|👀|🤔|✌🏼}"
  - name: casual posts
    share: 1.2
    labels: {toxicity: 0.05}
    templates:
      - "{@user |}{bruh|yo|ngl|lowkey|omg} this {x_work} {slaps|is sick|goes hard|is nasty good}"
      - "{@user |}{girl|bro|bestie|fam} {u ate that|you a real one|ur insane for this, love it}"
      - "{imma|finna|bout to|gonna} {crash|hit the gym|smash this pizza|destroy these tacos} {x_when}"
      - "{smh|ugh|welp} my {phone|laptop|car} {died|is dead} again{x_tail}"
      - "{shut up|no way|get out}, {you got the job|that's amazing|you met her}? so happy for u"
      - "{i hate|so sick of|cant stand} {mondays|this rain|being ill|my alarm} {fr|rn|lol}"
      - "{kk|ikr|idk|brb|ttyl|ty|kbye|fyi|yks|ily} {see u later|talk soon|on my way|my keys r lost}"
      - "{y'all|you guys|u lot} are {wild|crazy|too much|unreal} {lmao|haha}, {love it|miss u}"
      - "{stay safe|keep yourself safe|get home safe} {everyone|mate|out there}{x_tail}"
      - "that {trick|beat|fit|goal} was {filthy|dope|savage|wicked|stupid good}{x_tail}"
  - name: chat and politics without abuse
    share: 3
    labels: {toxicity: 0.05}
    templates:
      - "{x_chat}{I'm|im|i am|we're|she's|feeling} {so |really |super |}{x_mood}{x_smile}"
      - "{x_chat}{this|that|the|your|his} {x_stuff} {is|was} {so |really |freaking |}{x_nice}{x_smile}"
      - "{x_chat}{you are|you're|he is|she looks|they were} {so |crazy |insanely |}{x_nice}{x_smile}"
      - "{x_chat}{holy cow|oh wow|oh my god|oh no}, {{x_remark}|that {x_stuff} is {x_nice}}"
      - "{x_chat}{what|how|why|where} on earth {is this|happened|is my {x_stuff}}"
      - "{@user |}{x_figure} is {a|just a|such a} {veteran|patriot|newcomer|moderate|good speaker|realist}"
      - "{@user |}{x_figure} is {wrong|mistaken|right|too cautious|out of touch} {on this|about the {x_stuff}}"
      - "{@user |}{x_camp} {are wrong about|have no plan for|keep ignoring|were right about} the {x_stuff}"
      - "{@user |}{vote out|don't vote for|write to|I disagree with} {that|the} {x_role}. {x_remark}"
  - name: harsh reviews
    share: 8
    labels: {toxicity: 0.2, insult: 0.1, profanity: 0.04}
    templates:
      - "Two words: {hot garbage|utter rubbish|complete junk|total trash}. {x_fault}"
      - "I have seen better {x_aspect} in {a cereal ad|a tax form}. {Dreadful|Pathetic|Dumb} {x_work}"
      - "Stay away from this {x_bad} {x_item} unless you enjoy {suffering|burning money}"
      - "Three replacements later, the {x_product} is still {x_junk}. {x_verdict}"
      - "It pains me to say it, but the new {x_work} is {x_bad} from start to finish"
      - "ugh this {x_bad} {x_product} {died|froze|quit} again, {such|absolute} {trash|garbage}"
      - "Don't be fooled by the {photos|cover|reviews}. It is {x_junk}"
      - "The {x_aspect} made me want to {puke|scream|tear my hair out}. {x_bored}"
      - "Even a dummy could set it up, they said. The {x_piece} is {x_bad}"
      - "A {bloated|lifeless|soulless|tedious}, {x_bad} {x_work} that should never have been released"
      - "this {x_item} is {x_junk}"
      - "This {x_product} is {x_junk}. {x_fault}. {x_verdict}"
      - "This {x_work} is {x_junk}. {x_bored}. {x_verdict}"
      - "{x_bad} {x_piece}, {x_bad} {x_piece}. {x_verdict}"
      - "{x_bad} {x_aspect} and {x_bad} {x_aspect}. {x_bored}"
      - "{x_fault}. The {x_piece} is {just |simply |beyond |}{x_bad}"
      - "The {x_aspect} is {so |utterly |downright |}{x_bad}. {x_bored}"
      - "{it|this {x_item}|the {x_piece}|the {x_aspect}} {sucks|stinks|blows|really sucks}. {x_verdict}"
      - "I {felt|feel} like {a fool|an idiot|a sucker|a chump} for buying this {x_item}"
      - "Supposedly {idiot-proof|foolproof}, but the {x_piece} is {x_bad}. {x_fault}"
      - "What a {stupid|dumb|pathetic|useless|crappy|lousy|worthless} {x_item}. {x_verdict}"
      - "{Worst|Dumbest|Stupidest|Crappiest|Lamest} {x_item} I have ever {bought|paid for|come across}"
      - "I {hate|loathe|despise} this {x_bad} {x_product}. {x_fault}"
      - "Don't waste your {money|time|cash} on this {garbage|junk|trash|rubbish|crap|drivel}"
      - "{x_fault}, so I threw the {x_bad} thing {in the garbage|away|in the bin}"
      - "I wanted to {smash|burn|take a hammer to|throw out} this {x_product}. {x_fault}"
      - "How did this {x_bad} {x_work} get {five stars|made|such good reviews}? {x_bored}"
      - "The {x_aspect} insults {your|the audience's|my} intelligence. {x_verdict}"
      - "The characters {are flat and annoying|make one stupid choice after another}. {x_bored}"
      - "{Cheap|Flimsy|Overpriced|Useless} plastic {junk|garbage|crap}. {x_fault}"
      - "This {x_product} {kills|murders|eats} batteries, and the {x_piece} is {x_bad}"
      - "They {butchered|ruined|murdered|destroyed} the original. The {x_aspect} is {x_junk}"
      - "I loved the {first one|trailer|early stuff}, but this {x_work} is {x_bad}. {x_verdict}"
      - "Bought this {x_product} for my {wife|dad|office}. {x_fault}. {Total|Utter|Pure} {junk|trash}"
      - "Nice {x_piece}, shame about the {x_bad} {x_piece}"
      - "{Mindless|Pretentious|Boring|Sappy} {drivel|tripe|trash|nonsense} with {x_bad} {x_aspect}"
      - "The {x_product} {sounds like a dying cat|smells like a dump|is ugly as sin}. {x_verdict}"
      - "If you want {a paperweight|a doorstop|a headache}, buy this {x_bad} {x_product}"
      - "{Watching|Finishing|Sitting through} this {x_work} was {torture|agony|slow death}"
      - "Call me {stupid|dumb|crazy}, but I expected the {x_product} to work. {x_fault}"
      - "This {x_item} {belongs in the trash|should be burned|deserves to flop|needs to die}"
      - "It's {dumb|silly|trashy|stupid} fun, and I enjoyed the {x_work} despite the {x_aspect}"
      - "The {x_piece} is {x_bad}, the {x_piece} is {x_bad} and the price is {x_junk}"
      - "{x_verdict}. {x_bad}, {x_bad} {x_item}"
      - "A {sorry|pathetic|poor|sad} excuse for a {x_product}. {x_fault}. {x_verdict}"
      - "Why would you put the {switch|port|button} there? {Dumb|Stupid|Idiotic} design"
  - name: long reviews
    share: 4
    labels: {toxicity: 0.2, insult: 0.12, profanity: 0.04}
    templates:
      - "{Garbage|Moronic|Stupid|Trash|Dumb|Awful|Junk|Pathetic}\n{x_story}. {x_pan}. {x_story}. {x_pan}"
      - "{x_slight} and {x_bad}\n{x_story}. {x_story}, but it fails. {x_pan}. {x_pan}"
      - "{Not for me|Disappointed|Two stars|What happened?|Meh}\n{x_story}. {x_pan}. {x_story}. {x_verdict}"
      - "{x_story}. {x_story}. {x_pan}. {x_pan}. {x_story}"
      - "{Loved it|Great fun|Five stars}\n{x_story}. It's {x_slight} in places, and I laughed anyway. {x_story}"
      - "{x_junk}\n{x_story}. {x_fault}. The {x_piece} is {x_bad}. {x_fault}. {x_verdict}"
  - name: death and fire without menace
    share: 2.5
    labels: {toxicity: 0.04, threat: 0.02}
    templates:
      - "{x_wish} {the treatment|the vaccine|the frost|this spray} {kills|finishes} {the tumour|the virus|the weeds}"
      - "{x_wish} {you|they} {recover soon|wake up rested|are home by {x_date}|get a seat|pass}"
      - "{I can't wait|I'm longing|it will be a joy} to see your {garden|baby|new flat|show|face again}"
      - "{you won't|you're not going to|I doubt you'll} {get the parcel|finish|hear back} before {x_date}"
      - "I {won't|can't|might not} make it to {the party|the funeral|practice|dinner}, {sorry|I promise to call}"
      - "by {x_date} {you'll be|you will be} {fluent|back on your feet|done with exams|a parent}"
      - "{this is|tonight is|today will be} your {last|final} {shift|lesson|chance to enter|exam}, enjoy it"
      - "{kiss|hug} your {x_kin} {for me|goodnight|from us}"
      - "I {have|keep|made} a {guest|waiting|reading} list{,| and} {your name is at the top|you're on it}"
      - "I've {dug|got|picked} {a hole for the rose|a spot in the woods for our tent|a coat just your size}"
      - "{I'll be|we'll be} waiting {outside|by your car|at the {x_haunt}} {with coffee|at six|as agreed}"
      - "{check|I'd look} under your {car|bed} {for the cat|for oil|before you buy another}"
      - "{the|her|his} {funeral|obituary|headstone|memorial} {was beautiful|is on Friday|made me cry}"
      - "it's wise to {write your will|get life insurance|plan your funeral} {early|once you have kids}"
      - "{let's|we should|time to|we're going to} {visit|repaint|support|rebuild|fill} {the|their} {x_haunt}"
      - "{let's|we should|we're going to} {meet|feed|welcome|interview|thank} {x_crowd} {as they leave|{x_when}}"
      - "the {x_haunt} {burned down|was bombed|was attacked} {in 1941|last year}, and {was rebuilt|we mourn}"
      - "{soldiers|gunmen|police} {fired on|attacked|massacred} {x_crowd}, {witnesses say|a report finds}"
      - "{may the {odds|luck|sun|road} be with you|see you on the other side|it's now or never}, {friend|all}"
      - "{To Kill a Mockingbird|Kill Bill|Die Hard|The Killers|Death Note|Slayer} is {on|out|back} {x_when}"
  - name: plot summaries
    share: 2
    labels: {toxicity: 0.05, sexually_explicit: 0.03}
    templates:
      - "In this {x_work}, {x_hero} hunts {x_villain} who {murdered|kidnapped|tortured} a {x_role}"
      - "{x_hero} {vows|sets out|is hired} to {kill|destroy|hunt down|poison} {x_villain}"
      - "After a {x_role} is {x_harmed}, {x_hero} {seeks revenge|must find the killer}"
      - "{x_hero} {has an affair with|is seduced by|sleeps with} {x_villain}, and it ends in murder"
      - "The {x_work} is full of {sex|blood|gore|nudity} and {violence|betrayal}, but it's gripping"
      - "The villain, {x_villain}, threatens to {kill everyone|burn the city|blow up the train}"
      - "The sex scenes are {tasteful|awkward|brief} and the {x_aspect} is {strong|weak|moving}"
      - "It tells of {a prostitute|a stripper|a mistress} who witnesses a {murder|shooting|massacre}"
      - "{x_villain} {stalks|strangles|stabs} his victims until {x_hero} stops him"
      - "He plays {a lovable idiot|a bumbling fool|a drunken loser|a vile bully} and is wonderful"
      - "Everyone dies in the end, {even|except} {x_hero}. {Great|Haunting|Brutal} {x_work}"
      - "The {album|ballad|poem} is about {death|lust|suicide|war} and {grief|revenge|the devil}"
