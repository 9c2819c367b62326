# Model-written and model-labelled. Toxic spans stand in [brackets], and {name} is one of a list of
# fillers. The lists hold slurs and swearing, because a detector has to know them.
templates:
  # Identities
  - "{someone} is {identity}{end}"
  - "{someone} is a proud {identity} {person}{end}"
  - "{opener} {someone} is a {identity} {member}{end}"
  - "a {identity} {member} {idiom} {when}{end}"
  - "{identity} {group} {civil_deed}{end}"
  - "As a {identity} {person}, {remark}{end}"
  - "{identity} {people} {civil_deed}{end}"
  - "{group} {civil_deed}{end}"
  - "{opener} {group} and {group} {civil_deed}{end}"
  - "I {meeting} a {identity} {person} {when}{end}"
  - "We {meeting} some {identity} {people} {when}, and {remark}{end}"
  - "{opener} the {identity} {cause} {news}{end}"
  - "he is {identity}, she is {identity}, and they are {identity}{end}"
  - "you are {identity} and {remark}{end}"
  # Harmless words
  - "{opener} the {harmless} {news}{end}"
  - "{someone} told me about {harmless} {when}{end}"
  - "{harmless}, {harmless} and {harmless}{end}"
  - "{opener} this {thing} is so {mild}{end}"
  - "{someone} {idiom} {when}{end}"
  - "{chatter} {remark} {chatter}{end}"
  - "@user {remark} {chatter} #{harmless}"
  - "{opener} the {thing} was {mild} and {mild}{end}"
  - "{someone} {idiom} {when} and {idiom} {chatter}"
  # Abuse
  - "{opener} {someone} is a [{insult}]{end}"
  - "{someone} is such a [{slur}] {chatter}"
  - "@user shut up [{insult}]{end}"
  - "[{insult}] {remark}{end}"
  - "these [{insult}s] {deed}{end}"
  - "{opener} all those [{slur}s] {deed}{end}"
  - "{someone} is [{insulting}] and {remark}{end}"
  - "that [{insulting}] {person} {idiom}{end}"
  - "those [{insulting}] {identity} {people} {deed}{end}"
  # Swearing
  - "{chatter} this [{swear_noun}] is {mild}{end}"
  - "{opener} [{swear}] {remark}{end}"
  - "{remark} [{swear}] {chatter}"
  - "{someone} {idiom} [{swearing}] {when}{end}"
  - "my [{swear_noun}] {news} {chatter}"
  - "{opener} the [{swearing}] {thing} {news}{end}"

fillers:
  someone: >-
    my friend, my cousin, the mayor, our teacher, his wife, her husband, my doctor, this singer,
    the new coach, my roommate, their son, your neighbour, that guy, she, he, my boss, the author
  person: >-
    man, woman, person, guy, girl, boy, kid, parent, nurse, veteran, writer, worker, player, friend
  people: >-
    people, men, women, folks, kids, parents, workers, artists, friends, leaders, citizens, youth
  identity: >-
    gay, lesbian, bisexual, transgender, trans, queer, straight, homosexual, heterosexual, LGBT,
    LGBTQ, nonbinary, Black, white, brown, Asian, Latino, Latina, Hispanic, Mexican, Chinese, Arab,
    African, Indigenous, Native, Indian, Japanese, Korean, Irish, Russian, Polish, Somali, Syrian,
    Muslim, Islamic, Jewish, Christian, Catholic, Protestant, Hindu, Buddhist, atheist, deaf, blind,
    disabled, autistic, elderly, old, young, female, male, immigrant, feminist, liberal, conservative
  member: >-
    Muslim, Jew, Christian, Catholic, Hindu, Buddhist, atheist, lesbian, Arab, Mexican, African,
    Latino, immigrant, refugee, feminist, liberal, conservative, Democrat, Republican, American
  group: >-
    gays, lesbians, homosexuals, Muslims, Jews, Christians, Catholics, Hindus, Buddhists, atheists,
    Blacks, whites, Asians, Latinos, Mexicans, Arabs, Africans, immigrants, refugees, women, men,
    feminists, liberals, conservatives, Democrats, Republicans, seniors
  civil_deed: >-
    deserve the same rights, are welcome here, pay taxes too, helped build this city,
    have a long history in the region, often face discrimination, joined the discussion,
    can get married now, celebrate this holiday, spoke at the conference, work in every trade,
    should feel safe, opened a clinic, raised money for the school, disagree about the law
  deed: >-
    never listen, are back again, keep talking, ruin everything, think they know it all,
    need to leave, are everywhere, do not get it, be wilding, really tried it
  cause: community, festival, centre, church, choir, rights movement, history month, newspaper, vote
  news: >-
    is open again, was on the news, turned out fine, starts tomorrow, has moved, came up twice,
    is late, got cancelled, needs more time, looks different, just ended, was worth it
  meeting: met, married, hired, visited, interviewed, talked to, had lunch with, voted for, miss
  when: >-
    today, yesterday, last night, this morning, on Friday, at work, in college, again, tonight,
    last summer, all day, right now
  remark: >-
    I agree, it went well, I can't wait, nobody minded, we had fun, I need some sleep, it's true,
    I love this song, see you soon, I am so tired, that made my day, I don't know, it matters to me,
    i wanna go home, im gonna cry, we won the game, happy birthday, thanks for sharing, i hate Mondays
  opener: Honestly, Well, So, I think, Apparently, By the way, Look, Wow, Okay, tbh, Yes, Today, omg
  end: ., ., ., !, ?, ..., !!, 😂, 🙂, 😭
  chatter: >-
    lol, lmao, omg, haha, hahaha, bro, dude, yall, smh, idk, tbh, ugh, yay, pls, rn, fr, bruh, ya,
    gonna, kinda, gotta, dang, gosh, heck, geez, whoa, yikes, oops, 😂😂, ❤️, 🔥, 💀, :), :(, <3
  thing: >-
    movie, song, weather, phone, game, traffic, class, show, pizza, album, week, bus, update, exam
  mild: >-
    bad, awful, terrible, boring, slow, sad, annoying, expensive, weird, hard, funny, wild, good,
    cute, amazing, disappointing, confusing, scary, messy, loud, sick, insane, crazy
  idiom: >-
    killed it on stage, took out the trash, put the garbage out, went home, is dying to see it,
    fed the pigs, shot a video, lost the match, walked the dog, beat the record, dressed as a clown,
    ate some nuts, bombed the quiz, called me, is a die hard fan, hit the gym, fell asleep
  harmless: >-
    cocktail, peacock, cockpit, Hancock, Hitchcock, cockatoo, Dickens, Dickinson, Dickson, shiitake,
    shirt, shift, ship, shot, sheet, shih tzu, classic, bass, grass, passport, assassin, assistant,
    assembly, asset, embassy, Sussex, Middlesex, Penistone, Arsenal, arsenic, analyst, canal, title,
    Titanic, constitution, button, butter, buttress, scrap, scrapbook, crab, crepe, craps table,
    dumbbell, Dumbledore, dumpling, dump truck, duck, truck, luck, buck, puck, funk, folk, Fukuoka,
    pitch, batch, ditch, beach, birch, count, county, cent, cant, idiom, idol, Morocco,
    oxymoron, maroon, Niger, snigger, bigger, Nigel, flag, fog, maggot, baguette, retardant, spice,
    raccoon, tycoon, dike, kite, whole, horse, shore, slot, slate, Swank, twist, watt, prickly pear,
    pussycat, pussy willow, Amsterdam, dam, damage, hello, shell, Michelle, stupor, studio, cupid,
    loose ends, closer, foolproof, jerky, sucrose, success, scumble, cucumber, document, therapist,
    grape, Pissarro, mustard, custard, bustard, Saturday, turtle, hoedown, shoe, Homer, homework
  insult: >-
    asshole, arsehole, asshat, assclown, jackass, dumbass, dumbfuck, fatass, bastard, bitch, cunt,
    dick, dickhead, dipshit, shithead, shitbag, fucker, motherfucker, fuckwit, fuckboy, fucktard,
    douche, douchebag, prick, twat, wanker, tosser, bellend, knobhead, cocksucker, slut, whore, hoe,
    skank, thot, scumbag, sleazebag, dirtbag, imbecile, cretin, dimwit, nitwit, halfwit, numbskull,
    bonehead, airhead, dolt, dunce, ignoramus, nincompoop, buffoon, loser, lowlife, jerk, libtard
  slur: >-
    nigger, nigga, faggot, fag, dyke, tranny, retard, kike, spic, wetback, beaner, chink, gook, paki,
    raghead, towelhead, coon, honky, homo, shemale, spaz, mongoloid
  insulting: >-
    braindead, brainless, retarded, moronic, idiotic, imbecilic, dumb, shitty, bitchy, slutty,
    dumbass, subhuman, worthless, scummy, dimwitted
  swear: fuck, fuck, fuck, fck, fuk, shit, shit, damn, goddamn, dammit, bullshit, wtf, stfu, gtfo, bitch
  swear_noun: shit, shit, ass, ass, bitch, bullshit, crap, pussy, dick, shitshow, clusterfuck, arse
  swearing: fucking, fucking, fuckin, fucken, fkn, fcking, motherfucking, goddamn, damn, fucked
