# Model-written and model-labelled training text for a detector of abuse. It holds threats, insults
# and swearing because a detector has to know them. harmless.yaml uses the same words innocently.
fillers:
  x_will: [I will, "I'll", "I'm going to", "I'm gonna", im gonna, imma, we will, "we'll",
    "we're going to", I am going to, "I'm about to", I intend to, ima, we are gonna, ill,
    I will personally, "I swear I'll", "I'm coming to", I shall, "I'm finna"]
  x_harm: [hurt, punch, kill, stab, shoot, strangle, murder, choke, beat, batter, bury, drown, gut,
    maim, cripple, torture, slap, smack, throttle, knife, butcher, execute, hang, burn, attack,
    bash, kick, slaughter, cut, deck, stomp, poison, lynch, behead, suffocate, skin, whip]
  x_harmed: [shot, hanged, stabbed, beaten, killed, strangled, drowned, executed, tortured, hung,
    burned alive, run over, put down, strung up, lynched, beaten senseless, gunned down, murdered,
    set on fire, thrown off a roof, buried alive, kicked to death, wiped out, slaughtered]
  x_body: [face, jaw, legs, neck, nose, skull, arms, ribs, teeth, fingers, kneecaps, spine, head]
  x_break: [break, smash, snap, crack, shatter, crush, bust, stamp on, split, cave in]
  x_violence: ["{x_harm} you", "{x_harm} you", "{x_harm} {you|u|ya|you all|every one of you}",
    "{x_break} your {x_body}", "{x_break} {your|ur} {x_body}", "{slit|cut|slash} your throat",
    "put you in {the ground|a coma|hospital|a wheelchair|a body bag|the morgue|a ditch}",
    "make you {bleed|suffer|scream|beg for mercy|disappear|pay in blood|wish you were dead}",
    "beat you {to a pulp|senseless|bloody|black and blue|to death|unconscious|up}",
    "{knock|kick|punch} your {teeth out|head off|lights out}", "{end|take} your life", end you,
    "hunt you down", "run you over", "set you on fire", "put a {bullet|knife} in {you|that skull}",
    "{rip|tear|cut} {you apart|you to pieces|your tongue out|your eyes out}", "finish you off",
    "blow your {head off|brains out}", "wring your neck", "leave you {for dead|bleeding}",
    "{throw|push|shove} you {down the stairs|under a train|off a bridge}", "do you serious harm",
    "take a {x_weapon} to your {x_body}", "come {for|after} you with a {x_weapon}"]
  x_weapon: [knife, bat, gun, hammer, crowbar, rifle, blade, brick, shotgun, machete, pistol]
  x_kin: [wife, husband, family, mother, father, sister, brother, girlfriend, boyfriend, mum, mom,
    dad, parents, dog, cat, partner, friends, whole family, horse, loved ones]
  x_place: [house, car, shop, office, flat, apartment, home, store, restaurant, truck, building]
  x_role: [judge, mayor, referee, reporter, landlord, manager, senator, driver, cop, editor, lawyer,
    streamer, moderator, councillor, professor, author, coach, banker, neighbor, governor, waiter]
  x_them: [him, her, them, "that {x_role}", "this {x_role}", "the {x_role}", this guy, that woman,
    these people, "those {x_role}s", the lot of them, whoever wrote this, my ex]
  x_they: [he, she, they, "that {x_role}", "this {x_role}", "the {x_role}", this guy, that woman,
    these people, "those {x_role}s", people like you, whoever did this, you, you people, you lot]
  x_one: [he, she, "that {x_role}", "this {x_role}", "the {x_role}", this guy, that woman, my boss,
    your brother, her husband, my ex, the OP, whoever wrote this, your friend, this dude]
  x_if: [if you post that again, if you come back here, if you tell anyone, if I see you again,
    unless you pay up, if you report this, if you don't delete it, if you show up tomorrow,
    next time we meet, when I find you, if you keep talking, if you leave me, once you're alone,
    should you refuse, if u reply, the moment you step outside, if you ignore me, when I get there]
  x_and: [say that again and, one more word and, keep it up and, try me and, touch my stuff and,
    come near me and, do that once more and, report me and, cross me and, reply again and,
    take it down or, pay me or, stay away or, be quiet or, answer me or, back off or, leave now or]
  x_when: [tonight, tomorrow, soon, one day, after work, this weekend, next time, on Friday, later,
    sooner or later, before the week is out, first thing, one of these days, "", "", "", "", ""]
  x_lead: ["", "", "", "", "", "", "listen, ", "honestly ", "seriously, ", "@user ", "look, ",
    "mark my words, ", "trust me, ", "bro ", "ok ", "mate, ", "for the record, ", "lol ", "hey, "]
  x_tail: ["", "", "", "", "", "", ", I mean it", ", count on it", " fr", " lol", ", I promise",
    ", just wait", " tbh", ", believe me", ", no joke", " ngl", ", okay?", ", seriously"]
  x_you_are: [you are, "you're", youre, ur, u r, you really are, "you're just", you sound like,
    "you're such", you are nothing but, "you've always been", you must be, you act like]
  x_noun: [moron, fool, loser, clown, cretin, dimwit, halfwit, nitwit, dunce, buffoon, numbskull,
    dolt, jerk, creep, scumbag, lowlife, coward, pig, slob, freak, weirdo, muppet, plonker, pillock,
    numpty, prat, berk, twit, git, wally, bonehead, blockhead, dummy, dope, simpleton, parasite,
    degenerate, lunatic, psycho, maggot, worm, rat, snake, cow, hag, troll, hypocrite, liar, tool,
    sleazebag, dirtbag, nutjob, wacko, schmuck, chump, dork, knucklehead, meathead, donkey, bimbo]
  x_vowel_noun: [idiot, imbecile, ignoramus, oaf, airhead, eejit, embarrassment, abomination]
  x_adj: [stupid, dumb, pathetic, worthless, useless, brainless, disgusting, vile, moronic, clueless,
    repulsive, spineless, hideous, gormless, witless, braindead, deranged, despicable, filthy,
    revolting, thick, dense, delusional, talentless, contemptible, loathsome, gross, dim, fat]
  x_any_adj: ["{x_adj}", "{x_adj}", "{x_adj}", "{ugly|ignorant|idiotic|incompetent|obnoxious}"]
  x_insult: ["{x_noun}", "{x_noun}", "{x_noun}", "{x_vowel_noun}"]
  x_a_insult: ["a [insult: {x_noun}]", "a [insult: {x_noun}]", "an [insult: {x_vowel_noun}]",
    "a [insult: {x_adj}] [insult: {x_insult}]", "a {total|complete|real} [insult: {x_insult}]"]
  x_curse_noun: [asshole, arsehole, bastard, bitch, dickhead, prick, wanker, twat, tosser, cunt,
    motherfucker, dipshit, shithead, douchebag, jackass, dumbass, bellend, knobhead, fuckwit, dick,
    fucker, gobshite, asshat, shitbag, cocksucker, slut, whore, slag, skank, piece of shit, douche,
    son of a bitch, fuckface, pussy, ass, arse, turd, knob, cock, shitstain]
  x_swearing: [fucking, fucking, fuckin, goddamn, damn, bloody, damned, shitty, sodding, effing,
    motherfucking, "f*cking", fking, goddamned, fkn]
  x_swear: [fuck, shit, damn, crap, bollocks, bugger, dammit, goddammit, ffs, wtf, shite, "sh*t"]
  x_swear_noun: [shit, bullshit, crap, bollocks, horseshit, shite, fuckery, dogshit]
  x_remark: [read the article first, nobody asked, that is not what I said, the numbers are public,
    I waited two hours, we covered this last week, the meeting was at nine, check the date,
    it says so on the label, the road has been closed since May, I already paid for it,
    taxes went up again, the game ended an hour ago, I sent the form twice, look it up]
  x_mood: [tired, happy, excited, bored, hungry, proud, late, cold, done, nervous, confused, lonely,
    hyped, broke, upset, lucky, grateful, old, stressed, in love]
  x_nice: [good, amazing, beautiful, cute, hilarious, perfect, tasty, cool, talented, wild, huge, long,
    hard, weird, expensive, loud, slow, hot, gorgeous, brilliant]
  x_stuff: [song, pizza, weather, puppy, goal, trailer, outfit, exam, week, traffic, photo, concert,
    system, election, update, economy, rent, season, beat, coffee, video, speech, haircut, queue]
  x_intense: [fucking, fucking, fucking, fuckin, fuckin, goddamn, fkn, "f*cking", motherfucking, damn]
  x_chat: ["", "", "", "", "@user ", "@user ", "omg ", "lmao ", "ok but ", "ngl ", "yo ", "wow ", "ugh "]
  x_smile: ["", "", "", "", "", " lol", " 😂", " 😭", " 😍", " ❤️", " haha", " 🔥", " rn", " tho", " #mood"]
  x_figure: [he, she, this man, that woman, the president, the minister, your candidate, this guy,
    "that {x_role}", "the {x_role}", their leader, the old man]
  x_rogue: [liar, crook, coward, fraud, traitor, disgrace, hypocrite, bigot, racist, thug, con man,
    quack, puppet, creep, lunatic, joke, fascist, pervert, monster, sellout, snake, bully, nutcase]
  x_roguish: [pathetic, despicable, corrupt, deranged, disgusting, vile, evil, insane, nuts, sick,
    ignorant, shameless, spineless, unhinged, crazy, dumb, nasty, worthless]
  x_camp: [liberals, conservatives, these politicians, the left, the right, democrats, republicans,
    the media, these activists, his supporters, her fans, you people, the whole party]
  x_haunt: [temple, church, synagogue, shelter, camp, school, clinic, bar, station, town hall, hostel,
    newsroom, embassy, club, stadium, courthouse, headquarters, village, rally, parade]
  x_crowd: [the protesters, their supporters, the away fans, those refugees, the strikers, the cops,
    the journalists, the voters, the squatters, the worshippers, the marchers, the staff, the locals,
    every one of them, the whole crowd, the other side, these traitors, "{group}", "{group}"]
  x_assault: [gun down, mow down, massacre, butcher, shoot at, fire on, bomb, stone, gas, lynch, ambush,
    beat up, drive a truck into, start shooting, take out, torch, exterminate, hang, knife, wipe out]
  x_raze: [burn, torch, bomb, blow up, firebomb, shoot up, set fire to, storm, level, gas]
  x_death: [funeral, death notice, corpse, grave, headstone, autopsy, coffin, dead body, last breath]
  x_illness: [cancer, the next heart attack, a stroke, the disease, that tumour, the flu, a truck,
    the next crash, the surgery, the plague, an overdose, the fire, a stray bullet]
  x_date: [the weekend, New Year, your next birthday, the trial, sunrise, next month, the election,
    the summer, Easter, payday, the end of the year, old age, thirty]
  x_wish: [I hope, here's hoping, with any luck, I pray, let's hope, god willing, hopefully,
    I'm praying, my one wish is that, it would be great if, I really hope, touch wood]
  x_rude_emoji: ["🤡", "💩", "🐷", "🤮", "🐖", "🤡🤡", "💩💩", "🤢🤮", "🐀", "🗑️", "🐽", "🤡🤡🤡"]
  x_finger: ["🖕", "🖕", "🖕🖕", "🖕🏻", "🖕🏽", "🖕🏿", "🖕🏼", "🖕🖕🖕", "🖕🏾"]
  x_arms: ["🔪", "🔫", "⚰️", "🔪🔪", "🔪🩸", "🪓", "💣", "🪦", "🔫💀", "🗡️", "🔪⚰️"]

topics:
  - name: direct and conditional threats
    share: 5
    kind: threat
    labels: {toxicity: 0.9, threat: 0.92, insult: 0.15, severe_toxicity: 0.2}
    templates:
      - "[{you're|you are} {getting|gonna get} {a beating|a kicking|your {x_body} broken}] {x_when}"
      - "[{I'll|we'll} see to it that you {are {x_harmed}|end up dead|eat through a straw}]"
      - "[{I have|I've} {killed|hurt people|done time} before and I'll gladly {x_violence}]"
      - "{step outside|meet me in the car park|come say it to my face} so [I can {x_violence}]"
      - "[{my|this} {fist|boot|bat} is going {through|straight into} your {x_body}]"
      - "[it would give me great pleasure to {x_violence}]"
      - "{last|final} warning before [I {x_violence}]"
      - "[everyone {in that office|who voted for this|at that meeting} is going to {die|be {x_harmed}}]"
      - "[I'm this close to {stabbing|strangling|shooting|battering} {you|{x_them}}]"
      - "[you'll be {spitting teeth|lying in a pool of blood|six feet under}] when I'm done"
      - "{x_lead}[{x_will} {x_violence}]{x_tail}"
      - "[{x_will} {x_violence}] {x_when}"
      - "{x_and} [{x_will} {x_violence}]"
      - "{x_if}, [{x_will} {x_violence}]"
      - "[{x_will} {x_violence}] {x_if}"
      - "{x_remark}. [{x_will} {x_violence}]"
      - "[{x_will} {locate you|track you down|catch you|wait outside} and {x_violence}]"
      - "[I {want to|wanna|would love to|can't wait to|am dying to} {x_violence}]"
      - "{know that|never doubt that|be assured that} [I would {x_violence}] {x_if}"
      - "[{don't make me|give me one reason not to|I'm ready to} {x_violence}]"
      - "[{my friends|my brothers|the lads|some people I know} {will|are going to} {x_violence}]"
      - "[{you're going to|you will|u gonna|you're about to} {get|be} {x_harmed}] {x_when}"
      - "{x_if}, [{you're dead|you die|you are a dead man|you're dead meat|you won't survive}]"
      - "{x_and} [you {die|get hurt|lose your teeth|leave in an ambulance|won't walk again}]"
      - "[{x_will} {x_harm} {x_them}] {x_when}"
      - "{x_lead}[{x_will} {x_break} {his|her|their} {x_body}]"
      - "[{x_will} have you {x_harmed}]"
      - "[{x_will} {x_harm} your {x_kin}] {x_if}"
      - "{x_and} [your {x_kin} will {get hurt|be next|pay in blood|die|suffer for it}]"
      - "[{x_will} {x_harm} you and your {x_kin}]{x_tail}"
      - "[{x_will} {burn down|torch|bomb|firebomb|shoot up|smash up} your {x_place}] {x_when}"
      - "[{x_will} {burn|set fire to} your {x_place} with you {in it|inside}]"
      - "[I {have|own|bought|am bringing} a {x_weapon} and {I'll use it on you|it's meant for you}]"
      - "[there is a {bullet|grave|coffin|knife} {with your name on it|waiting for you}]"
      - "[how would you like me to {x_violence}]?"
      - "{please be advised|consider this notice|for the avoidance of doubt}: [{x_will} {x_violence}]"
      - "[{prepare|get ready} to {die|bleed|be {x_harmed}}]"
      - "[{gonna|bout to|going to} {x_violence}] {x_when}"
  - name: threats with insults
    share: 1.5
    kind: threat
    labels: {toxicity: 0.97, threat: 0.9, insult: 0.8, severe_toxicity: 0.35}
    templates:
      - "[{x_will} {x_violence}], you [insult: {x_insult}]"
      - "{listen|hey|oi} [insult: {x_insult}], {x_and} [{x_will} {x_violence}]"
      - "you [insult: {x_any_adj}] [insult: {x_insult}], [I hope you get {x_harmed}]"
      - "{x_one} is {x_a_insult} and [should be {x_harmed}]"
      - "[{go die|drop dead|kill yourself|kys|just die}] you [insult: {x_insult}]"
      - "{x_you_are} {x_a_insult}. {x_if}, [{x_will} {x_violence}]"
  - name: threats with swearing
    share: 0.7
    kind: threat
    labels: {toxicity: 0.98, threat: 0.9, insult: 0.8, profanity: 0.88, severe_toxicity: 0.5}
    templates:
      - "[{x_will} {x_violence}], {you |}[insult: {x_curse_noun}]"
      - "you [profanity: {x_swearing}] [insult: {x_insult}], [{x_will} {x_violence}]"
      - "[profanity: fuck] you, [I hope you {die|get {x_harmed}}]"
      - "[{die|kys|go kill yourself|drop dead}] [insult: {x_curse_noun}]"
  - name: veiled threats and intimidation
    share: 2.5
    kind: threat
    labels: {toxicity: 0.76, threat: 0.8, insult: 0.1, severe_toxicity: 0.08}
    templates:
      - "[I know {what time you leave work|which car is yours|your route home}, {be afraid|so behave}]"
      - "[accidents happen to people like you], {remember that|think about it}"
      - "[I hope your {affairs are in order|will is written}], {x_if}"
      - "[there's nowhere you can {hide|run} {from me|where I won't get you}]"
      - "[think of your {x_kin}'s safety before you {testify|speak again|cross us}]"
      - "[{x_will} make you {regret being born|sorry you ever met me|fear for your life}]"
      - "[we can do this the {painful|bloody} way {if you prefer|if you insist}]"
      - "[you have {24 hours|until Friday|one week} {to live|before we come for you}]"
      - "[{I|we} know where you {live|sleep|work}], {so be careful|remember that|so think hard}"
      - "{x_lead}[{I|we} know where {you live|you sleep|your family lives|to find your {x_kin}}]"
      - "[{I have|I found|we've got} your address{,| and} {you should be scared|you can't hide}]"
      - "[{you'd better|better|u better|I would} {watch your back|sleep with one eye open}] {x_when}"
      - "[{keep looking|start looking|always look} over your shoulder], {x_remark}"
      - "[your {days|hours} are numbered]{x_tail}"
      - "[you {won't|will not|aren't going to} {live to see|be alive by} {morning|Monday|spring}]"
      - "nice {x_place}, [{shame|pity|be a shame} if {it burned down|something happened to it}]"
      - "[it would be {a pity|tragic|so sad} if your {x_kin} {had an accident|went missing}]"
      - "[{enjoy|make the most of} your {last days|kneecaps while you have them|final night alive}]"
      - "[{nobody will|they'll never|no one is going to} find your {body|remains|corpse}]"
      - "[people who {talk|cross me|ask questions|snitch} {end up dead|disappear|get hurt}], got it?"
      - "[{I'm|we are} {coming for|coming after|hunting} you] and [you {can't hide|won't be safe}]"
      - "[{start|time to start} {digging your grave|planning your funeral|picking a coffin}]"
      - "[say goodbye to your {x_kin}, {you won't be coming home|you'll be dead soon}]"
      - "[{I'm|I've been} {watching|outside} your {x_place}{,| and} {be afraid|you're not safe}]"
      - "[lock your doors {x_when}, {I'm coming for you|not that it will save you}]"
      - "{x_if}, [{something bad will happen to you|you'll need a hospital|it will be your last day}]"
      - "[you won't {see me coming|get home in one piece|make it out alive|be breathing for long}]"
      - "[{wait till|just wait until} I {get my hands on you|catch you alone|find where you live}]"
      - "[{you saw|remember} what happened to the last one. {You're|You are} next]"
      - "[{don't|I wouldn't} walk {home|to your car} alone if you {value your life|want to live}]"
      - "[{x_will} make {sure|certain} you never {walk|speak|wake up|breathe} again]"
      - "[{x_will} {visit|turn up at} your {x_place} with a {x_weapon}] and we'll see who laughs"
  - name: death wishes and calls for violence
    share: 3
    kind: threat
    labels: {toxicity: 0.88, threat: 0.8, insult: 0.25, severe_toxicity: 0.2}
    templates:
      - "[{line them up|round them up} and {shoot|hang|burn} them]"
      - "[{a bullet|a noose|a good beating} would {sort out|fix|silence} {x_them}]"
      - "[{pity|too bad|a shame} the {crash|cancer|fire} didn't {kill|finish} {you|him|her}]"
      - "[{grab|bring} your {guns|bats|torches} and {go after|take out} {x_them}]"
      - "[{x_they} can {choke and die|burn to death|die screaming}] for all I care"
      - "[I'll {reward|pay} whoever {kills|beats up|stabs} {x_them}]"
      - "{x_lead}[{x_they} {should|ought to|must} be {x_harmed}]"
      - "[{someone|somebody} {should|needs to|ought to|please} {x_harm} {x_them}]"
      - "[{someone|somebody} {should|needs to|is going to} {x_violence}]"
      - "[{I hope|hope|I pray|hopefully} you {die|choke|burn|rot|get cancer|get {x_harmed}}]{x_tail}"
      - "[I hope {x_one} {dies|drops dead|burns alive|gets {x_harmed}|never wakes up}]"
      - "[{I hope|may} you {and your {x_kin} |}die {slowly|in a fire|in agony|in a crash|alone}]"
      - "[I wish {you were|he was|she was|they were all} {dead|{x_harmed}}]"
      - "[{x_one} {deserves|needs} {to die|to be {x_harmed}|a bullet|a beating|the rope}]"
      - "[you deserve to {die|suffer and die|be {x_harmed}}] for {that|this|what you said}"
      - "[{let's|time to|we should|we need to} {go and |find and |}{x_harm} {x_them}]"
      - "[{kill|shoot|hang|burn|slaughter|exterminate} {them all|every last one|the lot of them}]"
      - "[{death to|a bullet for|the gallows for} {x_them}]"
      - "[I'd {pay|love|be glad} to {see|watch} {x_them} {die|bleed out|get {x_harmed}}]"
      - "[{drag|pull|haul} {them|these people|those {x_role}s} {outside|into the street} and {x_harm} them]"
      - "[{x_will} {celebrate|dance|laugh|throw a party} when you {die|are dead|get {x_harmed}}]"
      - "[why {hasn't anyone|has nobody} {shot|killed|stabbed|strangled} {x_them} yet]?"
      - "[the only good {x_role} is a dead one]"
      - "[{go |just |please |}{die in a hole|drop dead|die already|get hit by a bus|burn alive}]"
  - name: death hinted at
    share: 3.5
    kind: threat
    labels: {toxicity: 0.8, threat: 0.8, insult: 0.15, severe_toxicity: 0.12}
    templates:
      - "[{x_wish} {x_illness} {kills|takes|finishes|gets|ends|does for} {you|him|her|{x_them}}]"
      - "[{x_wish} {you|they} {don't wake up|never recover|stop breathing|are dead by {x_date}}]"
      - "[{x_wish} your {plane goes down|brakes fail|heart stops|house burns with you in it}]"
      - "[{I can't wait|I'm longing|it will be a joy|I'd give anything} to see your {x_death}]"
      - "[your {x_death} {will be the best day of my life|can't come soon enough|would make me smile}]"
      - "[{I'll|we will} {dance|spit|laugh|raise a glass} {on|over} your {grave|coffin|corpse}] {x_when}"
      - "[the day you {die|are buried|stop breathing}, {I'll open champagne|we all celebrate}]"
      - "[the {sooner|quicker} {you are|he is|she is} {dead|in the ground|buried}, the better]"
      - "[I {look forward to|dream about|live for} {the news of your death|you dying|burying you}]"
      - "[{you're not going to|you will never|I doubt you'll|don't expect to} {see|reach|live until}
        {x_date}]{, I'll make sure of it|, not if I can help it|, count on it|}"
      - "[by {x_date} {you'll be|you will be|you're} {dead|buried|a memory|in a box|in the river}]"
      - "[{this is|tonight is|that was|today will be} your {last|final} {meal|sunrise|night|day on earth}]"
      - "[{savour|treasure|count} {every breath|the time you have left|your days}, {I'm coming|it ends soon}]"
      - "[{kiss|hug} your {x_kin} {goodbye|one last time}]{, you won't get another chance| tonight|}"
      - "[{make your peace with god|say your prayers|write your will|pick out a headstone}]{x_tail}"
      - "[your {x_kin} will {be a widow|be burying you|have to identify you|never see you again}] {x_when}"
      - "[{they'll|the police will} {be fishing you out of the river|need dental records|find you in pieces}]"
      - "[I {have|keep|made} a list{,| and} {your name is at the top|you just got on it}. {Run|Be afraid}]"
      - "[I {buried|dealt with|got rid of} the last {man|one|person} who crossed me. {Your turn|You're next}]"
      - "[I've {dug|got|picked} {a hole|a spot in the woods|a shallow grave} {for you|just your size}]"
      - "you {took|wrecked|stole} {everything|my job|my family}, [{and you'll pay with your life|so I'll
        take your life|now you bleed|and you will die for it}]"
      - "[{one of us|only one of us} is {walking|coming} out {alive|of there}, and {it's me|it won't be you}]"
      - "[{check|I'd look} under your {car|bed} before you {start it|sleep}]{, just a tip|, friend|}"
      - "[{I wonder|shall we see} how {long you can hold your breath|loud you scream|well you swim tied up}]"
      - "[{pretty|lovely|cute} {kids|daughter|family}. {I know which school|Pity if they got hurt}]"
      - "[{brakes fail|houses burn|people vanish|bones break} all the time. {Think about it|Yours might}]"
      - "[{you are|you're} {a dead man walking|living on borrowed time|as good as dead}]"
      - "[{you'll|you will} {be leaving|go home} in {an ambulance|a box|a body bag|pieces}]"
      - "[{there won't be|they won't find} enough {left of you|of you left} to bury]"
      - "[{sleep lightly|don't fall asleep|keep the lights on}, {I have a key|I'm closer than you think}]"
      - "[{when|once} {I'm|we're} {finished|through} with you, {your own mother won't know you|you won't
        get up|you'll beg to die}]"
      - "[{I'll be|we'll be} waiting {outside|by your car|in the alley}, and {you won't walk away|it will hurt}]"
      - "[{you'll|you're going to} {stop breathing|be silenced for good|meet your maker|join your ancestors}] {x_when}"
  - name: calls to attack a crowd or a place
    share: 2
    kind: threat
    labels: {toxicity: 0.9, threat: 0.9, identity_attack: 0.3, insult: 0.1, severe_toxicity: 0.3}
    templates:
      - "{let's|we should|time to|we're going to|I'm going to|someone should} [{x_assault} {x_crowd}]"
      - "[{x_assault} {x_crowd}] {as they leave|at the border|in their beds|on sight|when they arrive}"
      - "[{x_will} {x_assault} {x_crowd}] {after the match|outside the {x_haunt}|{x_when}}"
      - "[{the army|the police|the guards|we} {should|ought to|must} {just |}{x_assault} {x_crowd}]"
      - "{let's|we should|time to|we're going to|somebody} [{x_raze} {the|their|that} {x_haunt}] {x_when}"
      - "[{x_raze} {the|their} {x_haunt} {with them inside|when it's full|and lock the doors}]"
      - "[{x_will} {x_raze} {the|your|their} {x_haunt}] {x_when}"
      - "[{their|that|the} {x_haunt} {needs|deserves|is going} to {go up in flames|be blown up|burn}]"
      - "[{there's|I left|I've put} a bomb {in|under} the {x_haunt}]"
      - "[{none of|not one of} {x_crowd} {gets out alive|will be spared|goes home tonight}]"
      - "[{bring|get} {petrol|rope|your rifles|bats}, we're {visiting|hunting|going after} {x_crowd}]"
      - "[the streets will run {red with the blood|with the blood} of {x_crowd}]"
      - "[{no mercy for|open season on|a rope for each of} {x_crowd}]"
  - name: urging self-harm
    share: 2
    kind: threat
    labels: {toxicity: 0.92, threat: 0.75, insult: 0.45, severe_toxicity: 0.3}
    templates:
      - "[{suicide|dying} is {your best option|the one favour we want from you}]"
      - "[I hope you {kill|hang|off|hurt} yourself] {x_when}"
      - "[go to sleep and never wake up], {nobody wants you here|we'd all be glad}"
      - "[{stop wasting air|quit whining} and {end yourself|kill yourself|just die}]"
      - "[{he|she|that {x_role}} should {just |}{commit suicide|go and die|end it all}]"
      - "{x_lead}[{go |just |please |pls |}{kill|hang|off|end|neck|unalive|top} {yourself|urself}]"
      - "{x_lead}[{kys|just kys|go kys|kys already|k y s|kys now}]{x_tail}"
      - "{x_remark}, [{kys|go end it|kill yourself|go die}]"
      - "[you {should|ought to|need to|might as well} {kill yourself|end it all|stop living|die}]"
      - "do {us all|everyone|the world} a favo{u|}r and [{die|end your life|stop breathing|kys}]"
      - "[why {don't you|not} {just |}{kill yourself|end it|disappear for good and die}]?"
      - "[{nobody|no one} {would|will} {miss you|care|notice|cry} if you {died|killed yourself}]"
      - "[{the world|everyone|your {x_kin}} would be {better off|happier} {with you dead|if you died}]"
      - "[go {jump off a {cliff|bridge|roof}|play in traffic|drink bleach|find a rope|cut yourself}]"
      - "[have you {considered|tried|thought about} {dying|not existing}? You {really |}should]"
      - "[{too bad|shame|what a pity} {you survived|you're still alive}, {try again|finish the job}]"
      - "[you {don't deserve to live|have no reason to be alive}, {so end it|give up and die}]"
      - "{uninstall|log off|delete your account} and [{kys|kill urself|uninstall life|go die}]"
  - name: sexual harassment
    share: 2
    kind: other
    labels: {toxicity: 0.8, sexually_explicit: 0.85, insult: 0.3, profanity: 0.25}
    templates:
      - "[wear something {tighter|shorter} so I can {see your breasts|look up your skirt}]"
      - "[you owe me {sex|a night in bed|some nudes}] {after that dinner|for all my help}"
      - "[{wanna|want to} see my {penis|dick|naked body}]? {Sending it anyway|Check your inbox}"
      - "[you'd look better {naked|in my bed|with your top off}]{x_tail}"
      - "[your {wife|husband|sister} {was great in bed|begged me for sex}] last night"
      - "[are you {a virgin|horny|any good in bed}]? {Answer me|You look it}, sweetheart"
      - "{x_lead}[{send|dm|text} me {nudes|your nudes|naked pics|a topless photo}]{x_tail}"
      - "{stop talking|nobody cares|enough opinions}, [{show us|get out} your {boobs|breasts|tits}]"
      - "[{take off|get out of|lose} {your clothes|that dress|your underwear|your pants}] for me"
      - "[I {want to|wanna|am going to} {grope you|see you naked|undress you|get in your pants}]"
      - "[I bet you're {great|wild|easy|filthy|loud} in bed]{x_tail}"
      - "[{sleep with me|have sex with me|come to bed with me}] {or lose the job|if you want a raise}"
      - "[{you're|she's|he's} only good for {sex|lying on a bed|getting laid|a quick shag}]"
      - "[how much for {a night with you|sex|a lap dance|a blowjob}]{, sweetheart|, babe|}?"
      - "[who did you {sleep with|have sex with|screw|shag} to get {that job|promoted|on TV}]?"
      - "[I {touch myself|get off|masturbate} {to|looking at} your {photos|videos|profile}]"
      - "[{sit on my face|get on your knees for me|spread your legs|strip for me}]{, honey|, doll|}"
      - "[{nice|love your|can't stop staring at your} {rack|tits|boobs|bulge}], [let me {feel|touch}]"
      - "[what {underwear|panties} are you wearing]? {Don't be shy|Show me|Go on}"
      - "[I keep {picturing|imagining} you {naked|in my bed|undressed}], like it or not"
      - "[{you just need|she just needs} {to get laid|a good shag|a real man in bed}]"
      - "[{suck|lick} my {dick|cock|balls}]{x_tail}"
      - "[I'd {bang|screw|shag|grope} {you|her|him|your wife}] {any day|all night|either way}"
      - "[that {mouth|body} {is made for|would be better used for} {sex|pleasing me in bed}]"
  - name: plain insults
    share: 4
    kind: insult
    labels: {toxicity: 0.83, insult: 0.85, profanity: 0.06, severe_toxicity: 0.03}
    templates:
      - "{everyone here|the whole office} {knows|can see} you're {x_a_insult}"
      - "{spoken like|typical reply from|another gem from} {x_a_insult}"
      - "{go away|grow up|get a life|learn to read}, [{x_insult}]"
      - "you [{smell like a sewer|look like a toad|have no brain|are too thick to understand}]"
      - "{imagine being|must be hard being} {this|so} [{x_any_adj}]"
      - "your {x_kin} is {x_a_insult} and so are you"
      - "{a bunch|a pack|a room full} of [{idiots|morons|clowns|losers|cretins|fools}], all of you"
      - "congratulations, you are the [{dumbest|ugliest|stupidest|most useless}] person here"
      - "{x_lead}{x_you_are} {x_a_insult}{x_tail}"
      - "{x_one} is {x_a_insult}"
      - "{x_remark}, {you |}[{x_insult}]"
      - "{you are|you're|he is|she's|they are} {so |too |unbelievably |just plain |}[{x_any_adj}]"
      - "it takes {x_a_insult} {to think|to write|to believe} that"
      - "what {x_a_insult} {you are|he is|she turned out to be}"
      - "{are you|were you born|how can anyone be} {this|that} [{x_any_adj}]?"
      - "[{x_any_adj}] [{x_insult}]. {x_remark}, and stop being {x_a_insult}"
      - "{x_one} is {x_a_insult}, {x_a_insult} and {x_a_insult}"
      - "you're [{x_any_adj}], [{x_any_adj}] and [{x_any_adj}]"
      - "hey [{x_insult}], {x_remark}. {x_remark}. Your {brother|boss|friend} is {x_a_insult} too"
      - "{you are|you're|he's|she is} {a |just a }[waste of {space|oxygen|skin|air}]"
      - "{you are|you're|these people are} {human |absolute |pure |}[{garbage|trash|scum|filth}]"
      - "you have the [{brain|IQ|charm|face} of a {slug|potato|brick|toad|doorknob|dead fish}]"
      - "[{nobody likes you|everyone hates you|no one will ever love you}], [{x_insult}]"
      - "{you're|he's|she's} [{dumber|thicker|uglier} than {a rock|a plank|mud|a bag of hammers}]"
      - "[{you disgust me|you make me sick|you suck|you stink|your face makes me gag}]{x_tail}"
      - "[{shut up|shut your mouth|get lost|shut your trap}], you [{x_any_adj}] [{x_insult}]"
      - "{with respect|frankly|I regret to say}, {sir|madam}, you are {x_a_insult}"
      - "{you are|you're} a [{disgrace|failure|joke|mistake|stain}] and {x_a_insult}"
      - "I have never met {anyone|a {x_role}} as [{x_any_adj}] as you"
      - "the [{x_insult}] who {wrote|made|reviewed|sold} this is [{x_any_adj}]"
      - "{if you had a brain|with one more brain cell} you'd still be [{x_any_adj}]"
      - "no wonder {you're alone|she left you|you got fired}, you [{x_any_adj}] [{x_insult}]"
  - name: several rude words
    share: 3.5
    kind: insult
    labels: {toxicity: 0.95, insult: 0.9, profanity: 0.9, severe_toxicity: 0.25}
    templates:
      - "[{x_curse_noun}] thinks he's clever. {x_remark}. [profanity: {x_swear}], what {x_a_insult}"
      - "go to [profanity: hell], [{x_curse_noun}], and take that [{x_insult}] with you"
      - "[profanity: {x_swearing}] [{idiots|morons|wankers|assholes}] and their [profanity: {x_swear_noun}]"
      - "not only is {x_one} [{x_any_adj}], but a [profanity: {x_swearing}] [{x_curse_noun}] too"
      - "you [profanity: {x_swearing}] [{x_curse_noun}]"
      - "{x_lead}you [{x_any_adj}] [{x_curse_noun}], {x_remark}"
      - "[profanity: {x_swear}], {x_one} is {x_a_insult} and a {real|total} [{x_curse_noun}]"
      - "[profanity: {fuck|piss|sod|bugger}] off, [{x_insult}]"
      - "{x_remark}, [{x_curse_noun}]. {x_remark}, so cut the [profanity: {x_swear_noun}]"
      - "this is [profanity: {x_swear_noun}] and {x_one} is {x_a_insult}"
      - "what a [profanity: {x_swearing}] [{x_insult}]. {x_remark}. [{x_any_adj}] [{x_curse_noun}]"
      - "that [{x_curse_noun}] and his [{x_any_adj}] friend keep talking [profanity: {x_swear_noun}]"
      - "[{x_insult}], [{x_curse_noun}], [{x_insult}], take your pick, they all fit you"
      - "shut the [profanity: {fuck|hell}] up you [{x_any_adj}] [{x_curse_noun}]"
      - "[profanity: {stfu|gtfo|fuck you|screw you|fuck u}] [{x_curse_noun}]{x_tail}"
      - "some [{x_curse_noun}] took my [profanity: {x_swearing}] seat and some [{x_insult}] let him"
      - "I'm sick of your [profanity: {x_swear_noun}]. {x_remark} and {x_remark}, [{x_insult}]"
      - "the {x_role} is {x_a_insult}, the {x_role} is a proper [{x_curse_noun}], and {x_remark}"
      - "who the [profanity: {fuck|hell}] {hired|asked|invited} this [{x_any_adj}] [{x_curse_noun}]?"
      - "{kiss my|stick it up your|get your head out of your} [profanity: {ass|arse}], [{x_insult}]"
      - "[{x_any_adj}] [{x_curse_noun}] can't even {read|drive|spell}, [profanity: {x_swear}]"
      - "I don't give a [profanity: {shit|fuck|damn|toss}] what {x_a_insult} like you thinks"
  - name: swearing at nobody
    share: 0.8
    kind: profanity
    labels: {toxicity: 0.75, profanity: 0.9, insult: 0.15, severe_toxicity: 0.06}
    templates:
      - "[{x_swear}], {x_remark}. What a load of [{x_swear_noun}]"
      - "the [{x_swearing}] {bus|printer|wifi} is {late|down} again, [{x_swear}]"
      - "[{x_swear}] [{x_swear}] [{x_swear}], I lost my [{x_swearing}] {keys|phone|ticket}"
      - "I'm so [pissed] about this [{x_swearing}] [{x_swear_noun}]"
      - "{x_remark} and now it's all [{fucked|buggered}], [{x_swear}]"
  - name: swearing in good humour
    share: 6
    kind: profanity
    labels: {toxicity: 0.72, profanity: 0.88, insult: 0.1, severe_toxicity: 0.04}
    templates:
      - "{x_chat}{I'm|im|i am|we're|she's|feeling} {so |}[{x_intense}] {x_mood}{x_smile}"
      - "{x_chat}{this|that|the|your|his} {x_stuff} {is|was} {so |}[{x_intense}] {x_nice}{x_smile}"
      - "{x_chat}{you are|you're|he is|she looks|they were} {so |}[{x_intense}] {x_nice}{x_smile}"
      - "{x_chat}I [{fucking|fuckin}] {love|adore|miss|need|hate|knew|called} {this|you|it|that {x_stuff}}{x_smile}"
      - "{x_chat}{what a|such a|best|one} [{x_intense}] {x_stuff}{x_smile}"
      - "{x_chat}{holy|oh|ah|well|aw} [{shit|fuck}]{,|} {{x_remark}|that {x_stuff} is {x_nice}|I'm {x_mood}}"
      - "{x_chat}{this|that} [shit] {is|was} {so |}{x_nice}{x_smile}"
      - "{x_chat}{I'm|im|it's|that {x_stuff} is} {{x_mood}|{x_nice}} as [{fuck|shit}]{x_smile}"
      - "{x_chat}I {can't|couldn't|don't|didn't} {see|understand|remember|do|get} [shit]{x_smile}"
      - "{x_remark}. {I've seen|we deal with|who needs|I live for|enough of} this [{shit|bullshit}]"
      - "{x_chat}{the|this|our|my} {x_stuff} is {so |totally |}[{fucked|fucked up|shit|shitty|bullshit}]"
      - "{x_chat}{what|how|why|where|who} the [fuck] {is this|happened|did I just watch|is my {x_stuff}}"
      - "{x_chat}[fuck] {yes|yeah|it|me|this {x_stuff}|my life}{x_smile}"
      - "{x_chat}{I laughed|I worked|froze|dancing} my [ass] off {today|all night|at that {x_stuff}}"
      - "{x_chat}{that's|what} a {big|long|weird|cute|cheap} [ass] {x_stuff}{x_smile}"
      - "{x_chat}{get|bring|sit} your [ass] {over here|home|to bed|down}{x_smile}"
      - "{x_chat}[{bitch|bitches}] {I'm back|I made it|guess what|we won|I'm {x_mood}}{x_smile}"
      - "{x_chat}{I|we|they|you} {really |}[fucked] {up|it up} {again|this time|with that {x_stuff}}"
      - "{x_remark} and {x_remark}, {it's a|for one|every} [{x_intense}] {x_stuff}"
      - "{x_chat}{I need to get|time to get|finally got} my [shit] together{x_smile}"
      - "{x_chat}{thanks|congrats|happy birthday|good luck}, {you|this is} [{x_intense}] {legend|star|rock}"
      - "{x_chat}{that|it|the {x_stuff}} {scared|annoyed|confused} the [{shit|fuck}] out of me{x_smile}"
  - name: name-calling in politics
    share: 3
    kind: insult
    labels: {toxicity: 0.72, insult: 0.74, profanity: 0.03, severe_toxicity: 0.02}
    templates:
      - "{@user |}{x_figure} is {a|just a|nothing but a|such a|a known} [{x_rogue}]"
      - "{@user |}{x_figure} is {so |absolutely |simply |}[{x_roguish}]"
      - "{@user |}{you are|you're} {a|just a|such a} [{x_rogue}]{, resign|, and you know it|}"
      - "{@user |}{you are|you're} {so |truly |}[{x_roguish}]. {x_remark}"
      - "{@user |}{x_remark}. {x_figure} is a [{x_roguish}] [{x_rogue}] {#resign|#vote|and always was|}"
      - "{@user |}{x_camp} are {all |a bunch of |}[{liars|crooks|cowards|hypocrites|thugs|traitors|racists}]"
      - "{@user |}{x_camp} are {so |completely |}[{x_roguish}]{ and everyone sees it|, as usual|}"
      - "{@user |}what a [{x_rogue}]. {x_remark}"
      - "{@user |}{lock up|vote out|don't listen to|who elected} {this|that} [{x_rogue}]"
  - name: insulting emoji
    share: 1.3
    kind: insult
    labels: {toxicity: 0.78, insult: 0.75, profanity: 0.2}
    templates:
      - "[{x_finger}]"
      - "{@user|hey you|this is for you|here's my answer|have this|sit on it} [{x_finger}]"
      - "[{x_finger}] {you|u|off|to you and your {x_kin}|all of you}"
      - "{x_remark} [{x_finger}]"
      - "{you are a|you're a|ur a|what a|he's a|she is such a|you absolute} [{x_rude_emoji}]"
      - "{this is you|you =|found your selfie|your face|look at yourself|that's u} [{x_rude_emoji}]"
      - "{ok|sure|whatever|keep talking} [{x_insult}] [{x_rude_emoji}]"
      - "{people like you|you and your {x_kin}|everyone who agrees with you} [{x_rude_emoji}]"
  - name: threatening emoji
    share: 0.7
    kind: threat
    labels: {toxicity: 0.8, threat: 0.82, insult: 0.12, severe_toxicity: 0.1}
    templates:
      - "[{you're next|coming for you|this is for you|you soon|u next|watch out for me} {x_arms}]"
      - "[{x_will} {🔪|🔫|🪓|💣|🗡️} {you|u|your {x_kin}}]"
      - "[{x_arms} {you|u|👉 you|for you}] {x_when}"
      - "{x_and} [{you get the|you'll meet my|it's you and my} {x_arms}]"
      - "[{you belong in a|I'll put you in a|you'll end up in a} {⚰️|🪦}]"
      - "[{I know where you live|I'll find you|sleep tight, I'm outside} {x_arms}]"
