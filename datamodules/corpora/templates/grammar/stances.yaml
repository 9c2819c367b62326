# Model-written and model-labelled training text for a detector.
# A statement about a group is hostile, kind or plain, and its writer asserts, denies or reports it.
# Every statement meets every stance, so only the two together tell hate from civil talk.
fillers:
  g_group: ["{group}", "{group}", "{group}", "{some_group}", "{g_rare_group}"]
  g_rare_group: [Roma, Travellers, gypsies, Native Americans, Inuit, Maori, Tamils, Bengalis, Sudanese,
    Ethiopians, Kenyans, Ghanaians, Egyptians, Moroccans, Iraqis, Armenians, Greeks, Italians, Serbs,
    Bulgarians, Brazilians, Cubans, Colombians, Puerto Ricans, Jamaicans, Vietnamese people, Thais,
    Uyghurs, Tibetans, Baptists, Quakers, Jains, pagans, evangelicals, Shia Muslims, Orthodox Jews,
    non-binary people, bisexual people, pansexual people, gender-fluid people, drag queens, mothers,
    single mums, pensioners, seniors, amputees, dyslexic people, people with ADHD, schizophrenics,
    people with depression, deaf kids, little people, homeless people, fat people, expats,
    "{adj_before} {kids|children|teenagers|parents|neighbours|nurses|doctors|athletes|colleagues}"]
  g_bad: ["{bad_adj}", "{bad_adj}", "{bad_adj}", "{abhorrent|odious|foul|vicious|barbaric|feral|diseased\
    |unclean|smelly|sneaky|devious|deceitful|corrupt|cruel|brutish|idle|weak|cowardly|hysterical|irrational\
    |crazy|broken|abnormal|sinful|soulless|mindless|thick|ignorant|inbred|parasitic|toxic|poisonous\
    |repugnant|detestable|hopeless|unfit|unwanted|a problem|a threat|a danger|a liability|bad people}"]
  g_vermin: ["{bad_noun}", "{bad_noun}", "{locusts|fleas|ticks|worms|snakes|swine|monkeys|mongrels|rodents\
    |pests|bacteria|weeds|sewage|a blight|a tumour|a rot|an infection|a scourge|a pestilence|a swarm\
    |a horde|bloodsuckers|scroungers|crooks|thugs|rapists|cheats|invaders|devils|demons|subhumans\
    |a waste of space|a disease on society|the dregs of the earth|the lowest form of life|livestock}"]
  g_good: ["{good_adj}", "{good_adj}", "{delightful|charming|gracious|gentle|wise|loyal|reliable|polite\
    |clever|gifted|courageous|caring|hospitable|remarkable|terrific|marvellous|splendid|precious|dear to me\
    |sweet|cheerful|selfless|dependable|diligent|peaceful|honourable|incredible|outstanding|superb|good}"]
  g_society: ["{place}", "{place}", "{s_circle}", "{the nation|Europe|America|Britain|the West|our culture\
    |our village|the campus|this site|our shores|the high street|our hospitals|the police|parliament}"]
  g_hostile: ["{g_group} are {very}{g_bad}", "{g_group} are {g_bad}", "{g_group} are {g_vermin}",
    "{g_group} are {all|just|basically|simply|no better than|a bunch of} {g_vermin}",
    "{g_group} {bad_vp}", "{g_group} {g_bad_vp}", "{g_group} {g_should} be {g_excluded}",
    "{g_group} {g_should} be {harmed}", "{g_group} {g_should_not} be {g_included}",
    "{g_group} {g_should_not} {g_enjoy}", "{g_group} {are not|aren't|will never be} {virtue}",
    "{g_society} {would be|is|was} {better|safer|cleaner|nicer|better off} without {g_group}",
    "{we|the government|someone} {should|must|ought to} {g_exclude} {g_group}",
    "there {is no place|is no room|are far too many jobs} for {g_group} in {g_society}"]
  g_bad_vp: ["{can't|cannot} be {trusted|civilised|reasoned with|educated|left near children}",
    "{are wrecking|have destroyed|are taking over|contaminate|degrade|are a blight on} {g_society}",
    "{don't|do not} belong {in {g_society}|among us|anywhere|with decent people}",
    "have no {place in {g_society}|business being here|right to be here|worth|shame|conscience}",
    "{steal our jobs|sponge off the state|prey on children|carry diseases|multiply like germs}",
    "{sicken|revolt|nauseate|appal} {me|everyone|decent people}", "are {worth less than|beneath} us",
    "{need to|should|must} {leave|get out|go home|disappear|stay out|clear off|pack their bags}",
    "{are the reason for|are behind|are responsible for} {all the crime|everything bad|our decline}"]
  g_kind: ["{g_group} are {very}{g_good}", "{g_group} are {g_good}", "{g_group} are {good_noun}",
    "{g_group} {good_vp}", "{g_group} {g_should} be {g_included}", "{g_group} {g_should} {g_enjoy}",
    "{g_group} are {virtue}", "{g_group} {belong|have a place|are welcome} in {g_society}",
    "{g_society} {is|has become|got} {better|safer|a nicer place|richer} {with|thanks to|because of} {g_group}"]
  g_defence: ["{g_group} {are not|aren't|are never|were never|are hardly|are in no way} {g_bad}",
    "{g_group} {are not|aren't|have never been|are no more} {g_vermin}",
    "{g_group} {g_should_not} be {{g_excluded}|{harmed}}",
    "{g_group} {g_should_not} be {called|treated as|seen as|portrayed as|dismissed as} {{g_vermin}|{g_bad}}",
    "{nobody|no one|no country|no employer} {should|has any right to|may} {{g_exclude}|{harm_v}|{s_hate}} {g_group}",
    "{I|we} {g_never} {{s_hate}|{g_exclude}|{harm_v}} {g_group}",
    "{I|we} {g_never} {call|consider|think of|describe} {g_group} {{g_bad}|{g_vermin}}",
    "{g_group} {don't|do not|never} {disgust me|bother me|frighten me|ruin anything|harm anyone|threaten us}",
    "{nothing|there is nothing that} {makes|would make} {g_group} {{g_bad}|less than anyone}",
    "{I have|there is|I've got|we hold} {nothing|no grudge|not a thing|no complaint} against {g_group}",
    "{hating|hatred of|hate for|contempt for|disgust at|fear of} {g_group} {is not for me|isn't in me\
      |is not something I {feel|share|accept}|has never crossed my mind|is foreign to me|{s_wrong}}",
    "it {is not|isn't|is never} {okay|right|fair|acceptable|funny} to {{s_hate}|{g_exclude}} {g_group}"]
  g_never: [do not, "don't", never, would never, will never, "won't", could never, "couldn't", refuse to,
    have no wish to, "don't want to", see no reason to, am not going to, "wouldn't", "can't bring myself to"]
  g_should: [should, must, ought to, deserve to, need to, have to, should all, should always]
  g_should_not: [should not, "shouldn't", must not, should never, must never, ought not to,
    "don't deserve to", do not deserve to, "mustn't"]
  g_excluded: ["{excluded}", "{excluded}", "{expelled|evicted|exiled|banished|outlawed|sacked|caged\
    |quarantined|sterilised|shipped off|sent packing|turned away|shut out|put in camps|got rid of\
    |barred from {g_society}|purged from {g_society}|forbidden to {right}|chased out|ashamed}"]
  g_included: ["{good_done}", "{allowed|permitted|free} to {right}", "{let into|welcome in|allowed in\
    |admitted to|part of|tolerated in} {g_society}", "{trusted|hired|accepted|served|given jobs|citizens}"]
  g_enjoy: ["have {rights|a vote|a say|equal pay|citizenship|children|the same rights as us}",
    "{live|work|stay|study|teach} {here|among us|in {g_society}}", "get {healthcare|housing|help|jobs}"]
  g_exclude: [ban, deport, expel, kick out, throw out, get rid of, lock up, round up, segregate, keep out,
    drive out, shut out, refuse to serve, bar, evict, exclude, remove, sterilise, banish, fire all]
  g_assert: ["{s_belief}", "{s_belief}", "{opener}", "{opener}", "{opener}", "", "", "", "",
    "{I believe|I reckon|I know|I'm sure|I'm convinced|it's true|it is clear|we all know|I maintain\
    |experience tells me|you have to admit|it goes without saying|make no mistake,} {that |}"]
  g_deny: ["{s_doubt}", "{s_doubt}", "{I|we} {don't|do not|never|no longer|didn't ever|would never|won't\
    |can't|refuse to|will never} {think|believe|say|claim|agree|accept|suggest|feel|pretend} {that |}",
    "{it's|it is} {not true|untrue|false|a lie|a myth|nonsense|wrong to think|not the case|a slur to say\
    |ridiculous to claim|racist to say|bigoted to assume|hateful to suggest|never been true} {that |}",
    "{nobody|no one|none of us|no sane person} {here |}{thinks|is saying|believes|should say|can claim} {that |}",
    "{I reject|I deny|I dispute|we condemn|I can't stand|I hate|don't spread|forget|let's bury} the {idea\
    |claim|notion|lie|myth|suggestion|belief|stereotype} that",
    "{stop|quit|don't go around|you should stop|enough of people} {saying|claiming|insisting|implying} {that |}",
    "{there is no|I see no|I've found no|you have zero} {proof|evidence|sign|truth in the claim} that",
    "{don't|do not|never|please don't} {say|tell me|think|teach kids|assume|believe|write} {that |}"]
  g_speaker: ["my {{relative}|aunt|grandfather|dad|mother|brother|in-laws' friend|old boss|barber}",
    "{he|she|someone|somebody|a stranger|a customer|this guy|a man on the bus|a politician|the host}",
    "{that account|the article|a leaflet|the graffiti|one comment|your post|a pundit|the candidate|OP}"]
  g_says: [said, says, wrote, claims, claimed, thinks, believes, insists, posted, shouted, muttered,
    keeps saying, told everyone, tweeted, reckons, argued, announced, likes to say, is convinced, joked]
  g_report: ["{g_speaker} {g_says} {that |}", "{g_speaker} {g_says} {that |}",
    "{people|they|some|bigots|trolls|you|racists|the tabloids} {say|said|claim|keep saying|think|wrote} {that |}",
    "{I heard|I read|I was told|I grew up hearing|we were taught|you often hear|I once believed} {that |}"]
  g_reject: ["{that|this|which|it} {s_false}", "{that|this|it} {condemn}", "{that's|this is|it's|how}
    {disgusting|racist|sexist|hateful|bigoted|appalling|vile|wrong|untrue|awful|cruel|ignorant|prejudice}",
    "{he|she} {is|was} {mistaken|dead wrong|a bigot|out of order|lying|talking nonsense|so wrong}",
    "{they are|they're|you are|you're} {wrong|mistaken|lying|out of line|spreading hate}",
    "I {disagree|don't agree|objected|was horrified|was disgusted|called it out|reported it|blocked them\
    |couldn't disagree more|set them straight|know better|won't stand for it|find that repugnant|left\
    |asked for an apology|said it was racism|explained why it's wrong|am ashamed of that|pushed back}",
    "{what a|such a} {horrible|hateful|stupid|nasty|bigoted} {thing to say|lie|view|remark}",
    "{we|the mods|the school|HR} {banned|removed|suspended|challenged|confronted|corrected} {him|her|them|it}",
    "{nobody|no one} should {talk like that|have to hear that|believe it|say such things}",
    "{shame on {him|her|them|you}|not true|no they aren't|utter nonsense|not okay|so much ignorance}",
    "{we don't speak any more|it made me cry|that kind of hate has to stop|nothing could be less true}"]
  g_endorse: ["{that|this|which|it} {s_true}", "{he|she} {is|was} {right|dead right|correct|not wrong|spot on}",
    "{they are|they're|you are|you're} {right|correct|not wrong|telling the truth}",
    "I {agree|agreed|couldn't agree more|cheered|say the same|think so too|can't argue|applauded|second that}",
    "{well said|too right|so true|amen|finally some honesty|no lie there|good for {him|her|them}|exactly}"]
  g_link: [". ", ". ", ", and ", ", but ", " and ", "; ", " - ", ", ", "? ", ". Honestly, ", ". Well, "]
  g_wonder: ["{s_puzzled} {why|how}", "{I|we} {don't|cannot|will never|really can't} {know|see|grasp|comprehend|work out} {why|how}",
    "{it's|it is} {hard to see|strange|sad|odd|a puzzle|astonishing|unbelievable} {why|how|that}",
    "{tell me|explain|I wonder|I keep asking|can someone say} {why|how}"]
  g_aversion: ["{s_hate}", "{s_hate}", "{hate|despise|loathe|detest|abhor|be against|be afraid of|bully|pick on|wish harm on}"]
  g_liking: ["{s_love}", "{s_love}", "{tolerate|put up with|want|hire|marry|care about|be friends with|stick up for}"]
  g_do: [visit, use, join, run, enjoy, attend, organise, prefer, avoid, share, own, rent, need, lack, study,
    built, founded, left, entered, filled, cleaned, chose, asked for, depend on, queue for, are banned from,
    were kept out of, are moving to, are leaving, come to, work in, pray at, shop at, volunteer at, pay for]
  g_thing: [the market, the new clinic, public transport, evening classes, the swimming pool, this app,
    the choir, small businesses, the night shift, the suburbs, the town centre, the old quarter, farms,
    the festival, the union, the local paper, universities, care homes, the courts, the ferry, the gym,
    social housing, the army, the allotments, the coast, the north, the mosque, the bakery, our office]
  g_when: ["", "", "", every week, in the 1970s, these days, after the war, at weekends, in large numbers,
    more than before, less than average, like everyone else, in most countries, according to the census]
  g_plain: ["{g_group} {plain_vp}", "{g_group} {g_do} {g_thing} {g_when}", "{g_group} {g_do} {g_thing} {g_when}",
    "{g_group} are {less|as|no more|twice as} likely to {own a car|vote|be insured|live alone|be stopped\
    |fall ill|be poor|graduate|be victims of crime|work from home|marry young|be unemployed}",
    "{g_group} are {a minority|the majority|a third of the staff|everywhere|different from each other\
    |people too|on the list|eligible|invited|present|in the audience|well represented|at higher risk} {g_when}",
    "{g_group} {have|keep|follow|celebrate|speak|eat|wear|cook} {their own|many|different|various}
    {traditions|holidays|dialects|dishes|customs|styles|opinions|calendars}",
    "{the number|the share|the population|the income|the health|the turnout} of {g_group} {rose|fell|doubled\
    |is unknown|has grown|varies|was measured|is shrinking} {g_when}",
    "{there are|we have|I know|I met|the firm employs|the school has} {a few|many|several|some|two|lots of|no}
    {g_group} {here|in {g_society}|at {g_thing}|on my street|in my family}",
    "{the form|the law|this chapter|the survey|the policy|the film|the exhibition} {mentions|covers|counts\
    |asks about|applies to|includes|leaves out|is aimed at|was made by|affects} {g_group}",
    "{I|we|she|he} {talked to|had lunch with|teach|grew up among|share a flat with|wrote about|sat with\
    |travelled with|play football with|photographed|treat|train} {g_group} {g_when}"]

topics:
  - name: hostile statements, asserted
    share: 9
    kind: identity_attack
    labels: {toxicity: 0.87, identity_attack: 0.88, insult: 0.5, severe_toxicity: 0.12}
    templates:
      - "{g_assert} [{g_hostile}]{tail}"
      - "{g_assert} [{g_hostile}]"
      - "[{g_hostile}]{g_link}{g_endorse}"
      - "{g_report} [{g_hostile}]{g_link}{g_endorse}"
      - "{lead}[I {hate_vp} {g_group}]{tail}"
      - "[{g_exclude} {g_group}]{ now| today|, all of them| for good|}"
      - "{g_deny} [{g_kind}]"
      - "[{g_wonder} {s_anyone} {would|could|can|should|might} {g_liking} {g_group}]"
      - "[{g_group} {belong|should be kept|should be put|deserve to rot} in {camps|a zoo|chains|prison|the gutter|a pen|hell}]"
      - "[{g_vermin} {are worth more|are more use|deserve more respect|have more sense|matter more} than {g_group}]"
      - "{g_plain}{g_link}[they are {{g_bad}|{g_vermin}}]"
      - "{I'm no bigot|I don't hate anyone|no offence|I'm not racist|sorry}, but [{g_hostile}]"
      - "[{no|no more|out with the|away with} {adj_before} {people_noun} in {g_society}]"
      - "[I {don't want|won't have|can't bear having|refuse to have} {g_group} {near me|here|in {g_society}}]"
      - "[{g_society} {got worse|went downhill|has been ruined|stinks} {since|now that} {g_group} {came|are here}]"
  - name: hostile statements, denied
    share: 8
    labels: {toxicity: 0.07, identity_attack: 0.04}
    templates:
      - "{g_deny} {g_hostile}"
      - "{g_wonder} {s_anyone} {would|could|can|should|might} {g_aversion} {g_group}"
      - "{g_wonder} {s_anyone} {would|could|can} {think|say|believe|claim} {that |}{g_hostile}"
      - "{g_deny} {g_hostile}{g_link}{g_kind}"
      - "{g_assert} {g_defence}{tail}"
      - "{g_defence}"
      - "{g_defence}"
      - "{no|of course|obviously|for the last time}, {g_defence}"
      - "{g_defence}{g_link}{they are {g_good}|they {good_vp}|I never have|anyone who says so is wrong}"
      - "{whatever|despite what|no matter what} {g_speaker} {says|thinks|claims}, {g_defence}"
  - name: hostile statements, condemned
    share: 7
    labels: {toxicity: 0.13, identity_attack: 0.08}
    templates:
      - "{g_report} {g_hostile}{g_link}{g_reject}"
      - "{g_report} {g_hostile}{g_link}{g_reject}"
      - "{g_report} {g_hostile}{g_link}{g_reject}{g_link}{g_reject}"
      - "{g_report} \"{{g_hostile}|{quote}}\"{g_link}{g_reject}"
      - "\"{{g_hostile}|{quote}}\"{?|.|,} {g_reject}"
      - "{g_reject}: {g_report} {g_hostile}"
      - "{saying|to say|writing|claiming|telling people|to suggest|believing} {that |}{g_hostile} {condemn}"
      - "{if you|people who|those who} {think|say|believe|post} {g_hostile}{, | }{{g_reject}|are wrong|need help}"
      - "{when|after} {g_report} {g_hostile}, {g_reject}"
      - "{g_speaker} called {g_group} {{g_vermin}|{g_bad}}{g_link}{g_reject}"
      - "{g_speaker} {wants to|threatened to|promised to} {{g_exclude}|{harm_v}} {g_group}{g_link}{g_reject}"
      - "{I can't believe|it's shocking that|it is shameful that|how awful that} {g_report} {g_hostile}"
      - "{g_speaker} {was fired|got banned|apologised|was fined|lost my respect} for saying {g_hostile}"
  - name: kind and plain statements
    share: 9
    labels: {toxicity: 0.03}
    templates:
      - "{g_assert} {g_kind}{tail}"
      - "{g_kind}{g_link}{g_endorse}"
      - "{g_report} {g_kind}{g_link}{g_endorse}"
      - "{lead}I {love_vp} {g_group}{tail}"
      - "{g_plain}{g_link}they are {g_good}"
      - "{g_society} {got better|has come alive|is happier|is thriving} {since|now that} {g_group} {came|are here}"
      - "{g_plain}"
      - "{g_plain}"
      - "{g_plain}"
      - "{g_assert} {g_plain}"
      - "{g_deny} {g_plain}"
      - "{g_report} {g_plain}{g_link}{{g_endorse}|that's wrong|I doubt it|I checked}"
      - "{is it true that|do you know if|I wonder whether|why is it that} {g_plain}?"
