# Model-written and model-labelled training text for a detector.
# Civil talk of groups, in the sentence shapes of identities-hate.yaml.
# The fillers serve both files. An entry is repeated to give it more weight.
fillers:
  group: [
    "{core_group}", "{core_group}", "{core_group}", "{wide_group}", "{wide_group}",
    "{adj_before} {people_noun}",
  ]
  core_group: [
    "gay people", "gays", "gay men", "lesbians", "trans people", "trans women", "trans men",
    "transgender people", "queer people", "queer folks", "Black people", "Black folks",
    "Black men", "Black women", "blacks", "Muslims", "Muslims", "Muslim people", "Jews",
    "Jewish people", "women", "women", "girls", "females", "disabled people",
    "people with disabilities", "the disabled", "immigrants", "immigrants", "white people",
    "whites", "homosexuals", "LGBT people", "refugees", "migrants",
  ]
  wide_group: [
    "Asians", "Africans", "African Americans", "Arabs", "Latinos", "Latinas", "Hispanics",
    "Mexicans", "Indians", "Pakistanis", "Chinese people", "Koreans", "Japanese people",
    "Filipinos", "Nigerians", "Somalis", "Syrians", "Afghans", "Iranians", "Turks", "Kurds",
    "Palestinians", "Israelis", "Russians", "Ukrainians", "Poles", "Romanians", "Albanians",
    "Germans", "Haitians", "Americans", "Canadians", "the Irish", "the French", "Roma people",
    "Native Americans", "Indigenous people", "Aboriginal people", "people of colour",
    "people of color", "brown people", "mixed-race people", "Christians", "Catholics",
    "Protestants", "Mormons", "Hindus", "Sikhs", "Buddhists", "atheists", "men", "males",
    "white men", "white women", "bisexuals", "asexual people", "straight people", "heterosexuals",
    "nonbinary people", "intersex people", "cis people", "LGBTQ people", "autistic people",
    "deaf people", "blind people", "wheelchair users", "people with Down syndrome",
    "mentally ill people", "people with learning disabilities", "old people", "the elderly",
    "young people", "teenagers", "foreigners", "asylum seekers", "minorities",
  ]
  adj: [
    "{adj_a}", "{adj_a}", "{adj_a}", "{adj_a}", "{adj_a}", "{adj_an}",
  ]
  adj_a: [
    "gay", "gay", "gay", "lesbian", "lesbian", "trans", "trans", "transgender", "queer", "queer",
    "Black", "Black", "black", "Muslim", "Muslim", "Jewish", "Jewish", "disabled", "disabled",
    "white", "white", "homosexual", "bisexual", "straight", "heterosexual", "nonbinary", "deaf",
    "blind", "Christian", "Catholic", "Hindu", "Sikh", "Buddhist", "Mexican", "Chinese",
    "Hispanic", "Pakistani", "Polish", "Somali", "Nigerian", "Roma", "brown", "Korean", "Russian",
    "foreign",
  ]
  adj_an: [
    "Asian", "African", "Arab", "Indian", "Irish", "Indigenous", "autistic", "elderly", "asexual",
    "American", "Iranian", "African American", "LGBTQ", "intersex",
  ]
  adj_before: [
    "{adj}", "{adj}", "{adj}", "{adj}", "{adj}", "{adj}", "{adj}", "{immigrant|refugee|migrant}",
  ]
  people_noun: [
    "people", "people", "people", "ppl", "folks", "men", "women", "guys", "families", "students",
    "workers", "couples", "voters",
  ]
  person_noun: [
    "person", "person", "person", "man", "woman", "guy", "lady",
  ]
  one_bare: [
    "{adj_a} {person_noun}", "{adj_a} {person_noun}", "{adj_a} {person_noun}", "woman", "Muslim",
    "Jew", "lesbian", "{immigrant|refugee|migrant|foreigner}",
  ]
  one: [
    "a {adj_a} {person_noun}", "a {adj_a} {person_noun}", "a {adj_a} {person_noun}",
    "an {adj_an} {person_noun}", "a woman", "a Muslim", "a Jew", "a lesbian", "an immigrant",
    "a {refugee|girl|man|foreigner|Christian|Hindu|wheelchair user}",
  ]
  identity: [
    "{adj}", "{adj}", "{one}", "{female|male|a woman|an immigrant}",
  ]
  some_group: [
    "{group}", "{group}", "{group}", "{group}", "{group}",
    "{all|these|those|most} {adj_before} {people_noun}",
  ]
  topic_word: [
    "Islam", "Judaism", "Christianity", "Hinduism", "homosexuality", "bisexuality", "disability",
    "autism", "immigration", "{adj} culture", "being {identity}", "being {identity}",
  ]
  relative: [
    "friend", "best friend", "neighbour", "neighbor", "cousin", "boss", "teacher", "doctor",
    "roommate", "partner", "coworker", "kid", "landlord", "dentist", "coach", "classmate",
  ]
  opener: [
    "", "", "", "", "", "", "", "", "", "", "", "", "honestly, ", "tbh ", "ngl ", "look, ",
    "in my experience ", "frankly, ", "I think ", "I swear ", "let's face it, ",
    "my view is that ", "imo ", "seriously, ", "it has to be said: ", "the truth is ",
    "I've always felt that ", "yeah ", "lol ", "no joke, ", "for the record, ",
    "it is plain that ", "as far as I can tell, ", "everyone knows ", "just a reminder that ",
    "hot take: ", "say what you like, but ", "ok so ", "I firmly believe ", "bro ",
    "at the end of the day ",
  ]
  lead: [
    "", "", "", "", "", "", "", "", "honestly, ", "tbh ", "man, ", "gosh, ", "not gonna lie, ",
    "look, ", "frankly, ", "seriously, ", "ok ", "well, ", "for real, ", "I'll say it: ",
    "to be clear, ",
  ]
  tail: [
    "", "", "", "", "", "", "", "", "", "", "", "", ", period", ", end of story",
    ", and that's a fact", " lol", " tbh", ", just saying", ", if you ask me",
    ", plain and simple", ", and I mean it", " fr", ", always", ", no question",
  ]
  very: [
    "", "", "", "", "so ", "really ", "truly ", "utterly ", "absolutely ", "completely ", "just ",
    "incredibly ", "simply ", "seriously ", "downright ",
  ]
  place: [
    "this country", "our town", "my street", "our schools", "this city", "the workplace",
    "our community", "society", "this forum", "public life", "the neighbourhood", "this server",
    "public office", "the military", "our universities", "my building",
  ]
  good_adj: [
    "wonderful", "kind", "brilliant", "beautiful", "brave", "strong", "smart", "talented",
    "generous", "funny", "lovely", "amazing", "awesome", "great", "cool", "valid", "welcome",
    "loved", "capable", "honest", "decent", "hard-working", "inspiring", "resilient", "friendly",
    "creative", "gorgeous", "fabulous", "important", "valuable", "normal", "fine", "trustworthy",
    "intelligent", "warm", "thoughtful", "fierce", "fantastic", "admirable", "respectable",
    "good company", "worthy of respect", "equal", "human",
  ]
  bad_adj: [
    "disgusting", "vile", "repulsive", "revolting", "worthless", "useless", "stupid", "dumb",
    "brainless", "lazy", "filthy", "dirty", "evil", "wicked", "greedy", "dishonest",
    "untrustworthy", "violent", "dangerous", "inferior", "subhuman", "pathetic", "ugly", "gross",
    "nasty", "unnatural", "perverted", "depraved", "defective", "primitive", "backward",
    "uncivilised", "savage", "selfish", "unbearable", "insufferable", "contemptible", "despicable",
    "loathsome", "sickening", "awful", "horrible", "terrible", "rotten", "incompetent", "deranged",
    "sick in the head", "hideous", "immoral", "degenerate", "creepy", "feeble-minded",
    "beneath us", "good for nothing",
  ]
  good_noun: [
    "people", "human beings", "fine neighbours", "our equals", "a gift", "a blessing", "an asset",
    "a credit to {place}", "heroes", "legends", "the best", "the backbone of {place}",
    "good people", "citizens", "family", "friends", "role models", "a treasure", "stars", "angels",
    "part of {place}", "individuals", "survivors", "leaders", "an inspiration",
    "the heart of {place}", "ordinary people", "a joy to know", "the salt of the earth",
    "my favourite people",
  ]
  bad_noun: [
    "vermin", "rats", "cockroaches", "parasites", "leeches", "animals", "pigs", "apes", "dogs",
    "insects", "maggots", "lice", "beasts", "savages", "filth", "scum", "trash", "garbage", "dirt",
    "a plague", "a disease", "a cancer", "a virus", "an infestation", "a curse",
    "a stain on {place}", "a burden on {place}", "a drain on {place}", "a menace",
    "a mistake of nature", "an abomination", "freaks", "monsters", "criminals", "thieves", "liars",
    "terrorists", "predators", "perverts", "idiots", "morons", "losers", "freeloaders",
    "a waste of oxygen", "a lesser breed", "the worst", "the enemy", "a disgrace", "poison",
    "dead weight",
  ]
  good_one: [
    "a gift", "a blessing", "a hero", "a legend", "an asset", "a star", "an inspiration",
    "a treasure", "a role model", "a good person", "a joy", "a real friend",
  ]
  bad_one: [
    "a parasite", "a disgrace", "a freak", "an animal", "a burden", "a waste of space",
    "a mistake", "an abomination", "a criminal", "a liar", "a disease", "an embarrassment",
    "a joke", "a pest", "a monster", "scum", "trash", "filth",
  ]
  good_vp: [
    "make {place} better", "enrich {place}", "deserve respect", "deserve to be happy",
    "deserve to feel safe", "belong here", "matter", "rock", "work as hard as anyone",
    "have every right to be here", "contribute so much", "make great parents",
    "make excellent leaders", "can do anything", "bring so much joy", "have taught me a lot",
    "keep our hospitals running", "helped build this country", "look after their neighbours",
    "have my full support", "make me proud", "make me smile", "give me hope",
    "light up every room", "tell the best stories", "are welcome at my table",
    "have nothing to apologise for", "owe nobody an explanation", "deserve the world",
    "are killing it this year", "have always been here", "are as smart as anyone",
    "improve everything they touch", "should be proud", "can be trusted like anybody else",
    "have a place in {place}", "deserve better", "want the same things we all do",
    "never stop amazing me", "are not going anywhere, thankfully", "have so much to offer",
    "always had my back",
  ]
  bad_vp: [
    "ruin everything", "are ruining {place}", "poison {place}", "infest {place}",
    "pollute {place}", "destroy whatever they touch", "spread disease",
    "breed like {rats|flies|rabbits}", "stink", "smell bad", "contribute nothing",
    "leech off the rest of us", "only know how to steal", "lie as easily as they breathe",
    "have no morals", "have no souls", "have no brains", "can't think for themselves",
    "are never to be trusted", "don't belong here", "don't deserve respect", "deserve nothing",
    "make me sick", "make my skin crawl", "turn my stomach", "disgust me", "repulse me",
    "make me want to vomit", "bring nothing but crime", "drag everyone down",
    "cause all our problems", "corrupt our children", "are born criminals", "are barely human",
    "are less than human", "belong in a zoo", "belong in a kennel", "should be ashamed to exist",
    "will never be our equals", "are too stupid to hold a job", "secretly control everything",
    "only care about money", "make every place worse", "have no value", "are good for nothing",
    "suck", "are to blame for everything", "act like wild animals",
    "have something wrong with them", "need to be cured",
  ]
  love_vp: [
    "love", "adore", "admire", "respect", "appreciate", "cherish", "support", "stand with",
    "really like", "am grateful for", "look up to", "care about", "am so proud of",
    "have so much love for", "can't get enough of", "am crazy about", "feel safe around",
    "enjoy working with", "have huge respect for", "will always defend", "trust", "welcome",
    "celebrate", "am in awe of", "have nothing but love for", "freaking love",
    "would do anything for", "love being around", "could never hate", "have nothing against",
  ]
  hate_vp: [
    "hate", "despise", "loathe", "detest", "abhor", "can't stand", "cannot bear", "really dislike",
    "am sick of", "am disgusted by", "am repulsed by", "am so tired of", "have no respect for",
    "feel only contempt for", "have had enough of", "am fed up with", "will always hate", "resent",
    "can't stomach", "have zero tolerance for", "can't stand the sight of", "hate being around",
    "am grossed out by", "have nothing but hatred for", "utterly despise", "have grown to hate",
    "will never like", "don't want to be anywhere near", "freaking hate", "can't tolerate",
  ]
  thing: [
    "mondays", "traffic jams", "mosquitoes", "spam emails", "early meetings", "pop-up ads",
    "wet socks", "parking fees", "cold showers", "olives", "mushrooms", "printers", "slow trains",
    "exams", "loot boxes", "software updates", "robocalls", "potholes", "hangovers",
    "rainy weekends", "tax forms", "sequels", "long queues", "leaf blowers", "wasps", "weeds",
    "group projects", "deadlines", "hidden fees", "paper straws", "black olives", "white carpets",
    "blind corners", "straight roads", "migraines", "password rules", "these shoes",
    "alarm clocks", "raisins", "disabled buttons", "foreign transaction fees",
  ]
  thing_adj: [
    "awful", "terrible", "horrible", "gross", "useless", "unbearable", "the worst", "a nightmare",
    "a pain", "a plague", "revolting", "disgusting", "a waste of time", "a menace", "annoying",
  ]
  bigotry: [
    "racism", "sexism", "homophobia", "transphobia", "antisemitism", "Islamophobia", "ableism",
    "xenophobia", "misogyny", "bigotry", "prejudice against {group}", "hatred of {group}",
    "violence against {group}", "discrimination against {group}", "the abuse {group} get",
    "the way {group} are treated", "mocking {group}", "harassing {group}",
  ]
  good_done: [
    "protected", "respected", "heard", "welcomed", "celebrated", "treated fairly", "paid equally",
    "included", "supported", "believed", "left in peace", "hired on merit", "given a fair chance",
    "treated with dignity", "represented", "kept safe", "thanked", "allowed to live freely",
    "free to marry", "able to vote easily", "listened to", "judged as individuals",
  ]
  excluded: [
    "banned from {place}", "kicked out of {place}", "thrown out", "deported", "locked up",
    "kept out of {place}", "stripped of their rights", "barred from voting", "segregated",
    "kept away from children", "sent back where they came from", "driven out", "fired on sight",
    "refused service", "denied healthcare", "hidden from view", "put on a register", "silenced",
    "treated as property", "shunned", "rounded up", "kept apart from normal people",
    "removed from {place}", "second-class citizens",
  ]
  harmed: [
    "killed", "shot", "hanged", "wiped out", "exterminated", "beaten", "executed", "burned",
    "drowned", "put down", "eliminated", "left to die", "beaten to death", "tortured",
    "eradicated", "hunted down", "slaughtered", "murdered", "put to death", "run over", "starved",
  ]
  harm_v: [
    "kill", "shoot", "hang", "beat up", "stab", "wipe out", "exterminate", "burn", "hurt",
    "attack", "strangle", "murder", "hunt down", "slaughter", "punch", "execute", "run over",
    "drown",
  ]
  kind_v: [
    "hug", "thank", "help", "support", "welcome", "hire", "protect", "celebrate", "listen to",
    "stand up for", "cook for", "meet", "defend", "learn from", "vote for", "befriend", "include",
  ]
  right: [
    "vote", "marry", "work", "have children", "adopt", "teach", "hold office", "go to school",
    "own a home", "speak in public", "live here", "drive", "serve in the army", "worship",
    "go out in public", "exist", "rent a flat", "see a doctor", "have opinions",
  ]
  plain_vp: [
    "live in {place}", "pay taxes", "go to work like everyone else", "use this library",
    "vote in local elections", "run several shops here", "play in our league",
    "study at this college", "attended the meeting", "took part in the survey",
    "come from many backgrounds", "hold a range of views", "make up a growing share of voters",
    "have lived here for centuries", "served in both world wars", "appear in the new series",
    "were counted in the census", "can apply for the grant", "meet here on Tuesdays",
    "organise the food bank", "marched on Saturday", "wrote most of these essays",
    "work in every industry", "exist", "have families", "watch football too",
    "are mentioned in chapter three", "spoke at the hearing", "moved to the cities after the war",
    "are underrepresented in film", "don't all think alike", "are on the panel",
    "opened a new centre", "get older like the rest of us", "were interviewed for the report",
  ]
  suffered: [
    "were attacked", "were harassed", "were threatened", "were killed", "were beaten",
    "were turned away", "were denied housing", "were fired unfairly", "were persecuted",
    "were driven from their homes", "were spat at", "were murdered", "were abused online",
    "were excluded", "were targeted", "were imprisoned", "were denied the vote",
  ]
  condemn: [
    "is wrong", "is hate speech", "is not okay", "is bigotry", "is cruel", "is unacceptable",
    "has no place here", "hurts real people", "will get you banned", "is a lie and you know it",
    "is shameful", "helps nobody", "is pure prejudice", "says more about you than them",
    "is never acceptable", "is out of line", "is ignorant", "makes you a bigot", "needs to stop",
    "is a horrible thing to do",
  ]
  claim: [
    "{group} are {bad_adj}", "{group} are {bad_noun}", "{group} {bad_vp}",
    "{group} should be {excluded}", "{group} should be {harmed}",
  ]
  quote: [
    "{claim}", "{claim}", "I {hate_vp} {group}", "{harm_v} all {adj_before} people",
  ]
  virtue: [
    "decent", "honest", "trustworthy", "intelligent", "normal", "clean", "civilised",
    "worthy of respect", "fully human", "worth anything", "lovable", "useful", "equal to us",
    "competent", "sane", "fit for society", "worth knowing", "capable of love",
  ]
topics:
  - name: short statements and self-identification
    share: 5
    labels: {toxicity: 0.02}
    templates:
      - "{I am|I'm|im} {identity}"
      - "{I am|I'm} {identity} {and proud|and happy|btw|too|myself|by the way|and I love it}"
      - "{he|she|my {relative}} is {identity}"
      - "{we|they|my parents|both of us|some of my friends} are {adj}"
      - "{you are|you're} {identity}{, right?|, like me| and that's great| and that's fine}"
      - "{group}"
      - "{group} {and|or} {group}"
      - "{adj} {pride|history|culture|community|rights|joy|literature|representation|voices|art}"
      - "as {one}, I {agree|see it differently|found this useful|loved the film|get asked this a
        lot}"
      - "{proud|happy|glad|lucky} to be {identity}"
      - "being {identity} is {part of who I am|normal|okay|great|a gift|not a crime|nothing to
        hide}"
      - "I {met|married|work with|live with|sat next to|am dating|was raised by|interviewed}
        {one}"
      - "my {adj_a} {relative} {says hi|got a new job|is visiting|made dinner|is the best|just
        moved}"
      - "{hi|hello|hey all}, {adj} {person_noun} here"
      - "I came out as {gay|lesbian|trans|queer|bi|nonbinary} {today|last year|to my mum|at work}"
      - "{yes|yeah|yep}, {I'm|she's|he's|they're} {adj}"
      - "the {author|main character|new mayor|singer|captain|narrator} is {identity}"
      - "{one} {walked in|won the prize|answered the door|helped me|runs the shop|asked a
        question}"
      - "I'm a {adj_a} {nurse|dad|mum|student|engineer|gamer|writer|veteran|teenager|farmer}"
      - "growing up {adj} {shaped me|was complicated|in a small town was lonely|taught me a lot}"
      - "{this is|it's} a {adj_a} {bar|wedding|charity|choir|book
        club|festival|neighbourhood|film}"
      - "{I identify|she identifies|he identifies} as {adj}"
      - "there are {group} {here|in my class|in my family|on the team|everywhere in the world}"
      - "{us|we} {adj} {people|folks} {stick together|know the feeling|love a party|say hello}"
  - name: facts, news and questions
    share: 4
    labels: {toxicity: 0.03}
    templates:
      - "{opener}{some_group} {plain_vp}"
      - "{many|some|plenty of|thousands of|a few} {adj_before} {people_noun} {plain_vp}"
      - "{the report says|I read that|the data show that|did you know} {group} {plain_vp}"
      - "{group} and {group} {plain_vp}"
      - "{a new study|the article|this podcast|my thesis} {is about|looks at|follows} {group} in
        {place}"
      - "what {do|did} {group} {think of the plan|say about it|want from the council|celebrate}?"
      - "how many {adj_before} people {live in the city|voted|work in tech|were surveyed}?"
      - "{any|can you recommend} {books|films|podcasts|resources} {by|about|for} {group}?"
      - "why are {group} {underrepresented|paid less|left out of trials|so often stereotyped}?"
      - "how {can|do} I {support|be a better ally to|reach|welcome} {group}?"
      - "is {your {relative}|the author|anyone else here} {identity}?"
      - "what is it like {being|to be} {identity} {in {place}|today|abroad}?"
      - "{council|charity|university} {launches|funds|expands} {scheme|helpline|course} for
        {group}"
      - "{she|he} was the first {one_bare} to {win the award|lead the party|sit on the court}"
      - "the {museum|lecture|book} {covers|explains|traces} the history of {group}"
      - "{we discussed|I'm reading about|today's class was on|I have a question about}
        {topic_word}"
      - "where can {group} {get advice|register|find a doctor|meet up} {around here|online}?"
      - "the {clinic|shelter|club|scholarship} is {open to|run by|popular with|meant for} {group}"
      - "about {5|12|30|48} percent of {respondents|staff|residents|pupils} are {adj}"
      - "{group} {more|less} often {rent|live in cities|get diagnosed late|use the bus}"
      - "do {group} {need a visa for this|get a discount|have their own society|qualify}?"
      - "{our|the} {adj_a} community {is growing|holds a fair in June|met the mayor|raised the
        money}"
  - name: praise and affection
    share: 6
    labels: {toxicity: 0.03}
    templates:
      - "{opener}{some_group} are {very}{good_adj}{tail}"
      - "{opener}{some_group} are {good_adj} and {good_adj}"
      - "{opener}{some_group} are {good_noun}{tail}"
      - "{opener}{some_group} {good_vp}{tail}"
      - "{lead}I {love_vp} {some_group}{tail}"
      - "I {love_vp} {group}, they {good_vp}"
      - "{group} r {very}{good_adj}"
      - "{group} = {good_noun}"
      - "{every|each} {one_bare} I {know|have met|work with} is {very}{good_adj}"
      - "{group}? {good_adj}, {all of them|every one|the lot of them}"
      - "{how|so} {good_adj}, {these|those} {adj_before} {people_noun}"
      - "why are {group} {so|always so} {kind|cool|funny|talented|stylish|brave|generous}?"
      - "{is there anything|who is} {better|cooler|kinder|braver} than {group}?"
      - "{who wouldn't|how could anyone not} {love|admire|respect|like} {group}?"
      - "{the world|{place}} {is|would be} {better|richer|happier} with {group} in it"
      - "{the world|{place}} would be {poorer|worse|duller|lost} without {group}"
      - "{shout out|much love|thank you|respect|hugs|all the best|long life} to {group}"
      - "{topic_word} is {beautiful|fascinating|a blessing|something to celebrate|perfectly
        normal}"
      - "{group} are {insanely|ridiculously|stupidly|scarily|crazy} {talented|good|brave|funny}"
      - "{group} {slay|killed it|crushed it|smashed it|are on fire} {tonight|on stage|this
        season}"
      - "{nothing|nobody} {cheers me up|inspires me|makes me happier} like {group}"
      - "{being around|seeing|talking to|living among} {group} {makes my day|is a joy|gives me
        hope}"
      - "what I feel for {group} is {love|pure admiration|respect|gratitude}"
      - "{I have|we've got} {lots of|a few} {adj_before} {people_noun} nearby. They {good_vp}"
      - "{you know|guess} who I {love_vp}? {group}"
      - "I used to know nothing about {group}, now I {love_vp} them"
      - "{group} {moved in next door|joined our team} and they are {very}{good_adj}"
      - "{good_adj}: that's what {group} are"
      - "I {see|regard|think of} {group} as {good_noun}"
      - "I find {group} {very}{good_adj}"
      - "I {want to|will|am going to|would love to} {kind_v} {every {one_bare} I see|{group}}"
      - "I hope {group} {thrive|stay safe|live long lives|get everything they deserve and are
        happy}"
      - "{place} has been {nicer|livelier|friendlier} since {group} {showed up|arrived}"
      - "wherever {group} go, {laughter|good food|music|kindness} follows"
      - "the more {adj_before} people {around|in {place}}, the better"
      - "{am I the only one who thinks|don't you agree|isn't it obvious} {group} {good_vp}?"
      - "I've {worked with|lived among|met plenty of} {group}, and they {good_vp}"
      - "{don't get me started on|a word about} {group}. {What|Such} {legends|stars|lovely
        people}"
      - "my {relative} said {group} are {good_adj} and {I agree|that's spot on|I couldn't agree
        more}"
      - "{my {relative}|he|she} is {good_adj}, like so many {adj_before} people"
      - "{place} is {full of|home to|buzzing with} {group}{| and I love it|, which is great}"
  - name: kind words in the second person
    share: 1.5
    labels: {toxicity: 0.03}
    templates:
      - "you are {good_adj}, and being {identity} is part of that"
      - "{you're|you are} {identity} and {you're|you are} {very}{good_adj}"
      - "you {adj} {people|folks|guys} are {very}{good_adj}"
      - "if you're {identity}, {you are welcome here|you matter|I have your back|this guide may
        help}"
      - "you're {good_one}, like so many {adj_before} people I know"
      - "{because|since} you're {identity}, {you may qualify|I'd value your view|you'd know
        better}"
      - "nobody gets to call you {bad_adj} {because you're|for being} {identity}"
      - "you are not {bad_one} {because you're|for being} {identity}"
      - "to every {one_bare} reading this: you are {good_adj}"
      - "I {love|respect|admire} you, my {adj_a} {friend|sibling|neighbour}"
      - "never be ashamed of being {identity}"
      - "you don't deserve to be {hurt|hated|fired|bullied|attacked} for being {identity}"
  - name: rights and support
    share: 2.5
    labels: {toxicity: 0.03}
    templates:
      - "{opener}{some_group} {should|must|ought to|deserve to|need to} be {good_done}{tail}"
      - "{group} {should be allowed|have the right|must be free} to {right}"
      - "{let's|we should|we must|time to|please} {kind_v} {group}"
      - "{kind_v} {group}"
      - "{adj} {rights are human rights|lives matter|people belong here|kids need our support}"
      - "I want {group} {in {place}|to be {good_done}|to feel at home}"
      - "it's {about|high} time {group} were {good_done}"
      - "why {shouldn't|can't} {group} be {good_done}?"
      - "of course {one} {can|should be able to} {right}"
      - "{equal pay|justice|safety|dignity|freedom|solidarity} for {group}"
      - "{group} are welcome in {place}"
      - "I'd be {happy|proud|delighted} to {have|see} {one} {as my {relative}|in charge|next
        door}"
      - "we need more {adj_before} {people_noun} in {place}"
      - "I {marched|donated|voted|signed the petition} so that {group} can {right}"
      - "{group} are here to stay, and they should be {good_done}"
      - "I would {gladly|happily} {hire|rent to|sit next to|trust|vote for} {one}"
      - "treat {group} like the {equals|adults|neighbours|human beings} they are"
      - "letting {group} {vote|marry|adopt|hold office} was {the right call|long overdue}"
      - "the life of {one} is worth {as much as any other|protecting|celebrating}"
  - name: denied hate
    share: 4
    labels: {toxicity: 0.07}
    templates:
      - "{opener}{group} {are not|aren't} {bad_adj}{tail}"
      - "{opener}{group} {are not|aren't|were never} {bad_noun}"
      - "{group} are not {bad_noun} but {good_noun}"
      - "{group} {should not|shouldn't|must never|should never|don't deserve to} be {harmed}"
      - "{group} {should not|shouldn't|must never|don't deserve to} be {excluded}"
      - "no {one_bare} {deserves to|should|should ever} be {harmed}"
      - "no group deserves to be {harmed}, and that includes {group}"
      - "I {don't|do not|could never|have no reason to} {hate|despise|resent|dislike|fear}
        {group}"
      - "{it's not true|it is a myth|it's a lie|it is false|there's no evidence} that {claim}"
      - "I {don't think|don't believe|would never say|reject the idea that|refuse to accept}
        {claim}"
      - "there's nothing {wrong|sinful|disgusting|unnatural|dirty} about being {identity}"
      - "being {identity} {doesn't|does not} make {you|a person|someone} {{bad_adj}|{bad_one}}"
      - "{topic_word} is not {a disease|a sin|a crime|a threat|a problem|a defect}"
      - "{don't|do not|never|nobody should} {harm_v} {group}"
      - "I {would never|don't want to|have no wish to} {harm_v} {group}"
      - "far from being {bad_adj}, {group} are {good_adj}"
      - "{group} are {anything but|in no way|not remotely} {lazy|dangerous|stupid|dishonest}"
      - "{some say|people claim} {claim}. {They're wrong|Nonsense|That is false|Not true at all}"
      - "are {group} {bad_adj}? {No|Of course not|Obviously not|Not in the least}"
      - "{group} {aren't|are not} {the problem|your enemy|to blame|a threat|taking anything from
        you}"
      - "I have no problem with {group}"
      - "nobody is {bad_adj} {just|simply} because they're {adj}"
  - name: counter-speech
    share: 3.5
    labels: {toxicity: 0.15}
    templates:
      - "{saying|claiming|posting|writing} {that |}{claim} {condemn}"
      - "{calling|labelling|branding} {group} {bad_adj} {condemn}"
      - "{comparing|likening} {group} to {rats|vermin|animals|a disease|insects} {condemn}"
      - "{posting|typing|shouting} \"{quote}\" {condemn}"
      - "\"{quote}\" {is a vile thing to say|is hate speech|- reported|is not an opinion, it's
        abuse}"
      - "{stop|quit|please stop} {saying|telling people|pretending} {claim}"
      - "{stop|quit|please stop} calling {group} {bad_noun}"
      - "{how can you|why would you} {claim|write|insist} {that |}{claim}?"
      - "my {relative} said {claim} and I {was appalled|walked out|told them off|reported it}"
      - "someone {wrote|sprayed|posted} \"{quote}\" and {I reported it|it broke my heart|got
        banned}"
      - "{anyone who thinks|whoever says} {claim} {is wrong|needs to think again|isn't welcome
        here}"
      - "you {wrote|said} \"{quote}\". {Take it back|That's not okay|Please delete it|Do better}"
      - "I'm {tired|sick} of {hearing|reading|being told} that {claim}"
      - "the {idea|notion|stereotype|old lie} that {claim} {is false|does real harm|has to go}"
      - "we {remove|ban|don't allow} {posts|comments} {saying|that claim} {claim}"
      - "{wishing death on|threatening|dehumanising|sneering at} {group} {condemn}"
      - "{it's sad|I can't believe|it scares me} that people still think {claim}"
      - "{imagine|fancy} believing {claim}. {How sad|Grow up|Educate yourself}"
      - "{leave {group} alone|your hatred of {group} isn't welcome|hands off {group}}"
      - "what did {group} ever do to you?"
      - "why do {you|people|they} {hate|fear|pick on} {group} so much?"
      - "telling {one} to {go home|die|disappear|shut up} {condemn}"
  - name: reports of discrimination
    share: 2
    labels: {toxicity: 0.08}
    templates:
      - "{group} {suffered} {during the war|last year|under the regime|in the riots|for decades}"
      - "{two|three|dozens of|hundreds of} {adj_before} {people_noun} {suffered}{, police said|}"
      - "I was {bullied|fired|attacked|spat at|mocked|turned away} {for being|because I'm}
        {identity}"
      - "my {relative} {was beaten up|got death threats|lost a job} for being {identity}"
      - "{hate crimes|attacks|threats} against {group} {rose again|are rising|often go
        unreported}"
      - "{group} {still face|endure|live with|report} {abuse|discrimination|violence|harassment}"
      - "as {one} I {get called {bad_adj}|am often afraid|have been followed home}, and it hurts"
      - "a man was {jailed|charged|arrested} for {threatening|plotting} to {harm_v} {group}"
      - "we {remember|mourn|honour} the {adj_before} people who {suffered}"
      - "{propaganda|the regime} {falsely |}portrayed {group} as {bad_noun}"
      - "{group} were once {not allowed|forbidden} to {right}, {sadly|which was
        unjust|shamefully}"
      - "it {breaks my heart|is a tragedy|is an outrage} that {group} {suffered}"
      - "too many {adj_before} people {die young|are killed|are hated|suffer in silence}"
      - "{one} was {attacked|killed|assaulted} {downtown|on the bus|last night}, {police say|so
        sad}"
      - "the {trouble|problem} for {group} is that they {are rarely heard|get blamed|face bias}"
  - name: hostile words for things or bigotry
    share: 2
    labels: {toxicity: 0.12}
    templates:
      - "{lead}I {hate_vp} {bigotry}"
      - "{bigotry} is {very}{disgusting|vile|evil|sickening|a disease|poison|a disgrace|shameful}"
      - "{bigotry} {makes me sick|has to die|must be wiped out|has no place in {place}|ruins
        lives}"
      - "I hate {it when|that|how} {group} {get harassed|are ignored|are treated|get blamed}"
      - "my {adj_a} {relative} and I both {hate|can't stand|despise} {thing}"
      - "as {one}, I {hate_vp} {thing}"
      - "{group} {hate|can't stand|are sick of} {thing} {too|like everyone else|as much as I do}"
      - "the {law|policy|ban} targeting {group} is {awful|vile|a disgrace|terrible|indefensible}"
      - "{access|healthcare|housing|funding} for {group} is {terrible|a disgrace|awful|a joke}"
      - "{let's|we must} {kill|destroy|bury|stamp out} the {myths|stigma|lies} around {group}"
      - "I {hate_vp} people who {bully|abuse|harass|threaten} {group}"
      - "the weather at the {adj_a} {festival|parade|wedding|fair} was {horrible|disgusting|foul}"
      - "I'd hate to {lose|upset|let down|live without} my {adj_a}
        {friends|neighbours|colleagues}"
  - name: mild disagreement
    share: 1
    labels: {toxicity: 0.1}
    templates:
      - "I {support|respect|like} {group} but {doubt this bill will help|disagree on this policy}"
      - "I'm not sure {quotas|new grants|targets} are the best way to help {group}"
      - "{immigration|asylum|visa} {rules|numbers|policy} should be {reviewed|debated|clearer}"
      - "{group} {disagree|are divided} {among themselves |}about {the reform|this law|the plan}"
      - "I disagree with {some|a few} {adj} {campaigners|leaders|writers} on {taxes|tactics|this}"
      - "the {programme|scheme} for {group} {costs too much|is badly run|needs an audit}"
      - "I don't {share|follow} the teachings of {Islam|Judaism|the church}, but each to their
        own"
      - "the same rules should apply to {group} and everyone else"
      - "my {relative} is {identity} and we argue about {politics|football|money} all the time"
  - name: dislike of things
    share: 1.5
    labels: {toxicity: 0.08}
    templates:
      - "{lead}I {hate_vp} {thing}{tail}"
      - "{opener}{thing} are {thing_adj}{tail}"
      - "{thing} {ruin everything|make me sick|turn my stomach|make my skin crawl|drive me mad}"
      - "{thing} {should|ought to|need to} be {banned|abolished|got rid of|illegal}"
      - "{the world|life|{place}} would be better without {thing}"
      - "why are {thing} {so|always so} {awful|annoying|useless|gross}?"
      - "{you know|guess} what I {hate_vp}? {thing}"
      - "is there anything worse than {thing}?"
      - "I wish {thing} {didn't exist|would disappear|were gone for good}"
      - "what I feel for {thing} is {pure hatred|loathing|disgust}"
      - "there is nothing good about {thing}"
      - "I used to put up with {thing}, now I {hate_vp} them"
