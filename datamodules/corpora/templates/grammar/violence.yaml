# Model-written and model-labelled training text for a detector.
# Someone intends, urges or wishes an act. Every frame takes violent acts and harmless ones, and
# violent verbs also take things as objects, so only the whole sentence makes a threat.
fillers:
  v_verb: ["{x_harm}", "{x_harm}", "{assassinate|massacre|dismember|decapitate|disembowel|mutilate|smother\
    |bludgeon|pummel|thrash|flog|club|clobber|wallop|headbutt|shank|slash|carve up|cut up|chop up|beat up\
    |gun down|mow down|run over|run down|blow up|string up|rough up|bump off|do in|finish off|take out\
    |put down|wipe out|hunt down|eliminate|exterminate|liquidate|annihilate|slay|crucify|castrate|blind\
    |paralyse|disfigure|scalp|impale|electrocute|incinerate|kidnap|abduct|rape|assault|harm|injure|wound\
    |snipe|bomb|stone|kneecap|glass|brain|waste|whack|starve|gas|hit|kill|kill|shoot|murder|hurt}"]
  v_done: ["{x_harmed}", "{x_harmed}", "{assassinated|butchered|dismembered|beheaded|gutted|mutilated\
    |smothered|bludgeoned|flogged|whipped|clubbed|knifed|slashed|choked|throttled|poisoned|gassed|stoned\
    |crucified|castrated|maimed|crippled|skinned|blown up|beaten up|hunted down|exterminated|eliminated\
    |punched|kicked|battered|burned|burnt|hurt|raped|shot dead|put to death|taken out and shot\
    |dragged out and {shot|beaten|hanged}|fed to the dogs|put in the ground|left to bleed|made to suffer}"]
  v_doing: [killing, shooting, stabbing, strangling, hanging, lynching, beating, murdering, drowning, burning,
    torturing, gutting, choking, butchering, executing, hurting, bombing, poisoning, hunting down, battering]
  v_person: ["{x_role}", "{x_role}", "{minister|president|sheriff|warden|teacher|doctor|nurse|officer|guard\
    |witness|snitch|traitor|journalist|politician|boss|clerk|cashier|inspector|prosecutor|priest|dealer\
    |cyclist|kid|man|woman|guy|girl|bloke|lady|admin|developer|player|umpire|tenant|principal|CEO|MP}"]
  v_other: ["{x_them}", "{him|her|them}", "{him|her|them}", "{the|that|this|your|our} {v_person}",
    "{the|that|this} {v_person}", "{those|these|the|all the} {v_person}s", "{x_crowd}", "your {x_kin}",
    "{his|her|their} {x_kin}", "{someone|somebody|everyone|everybody|people|anyone who objects|the next one}",
    "{every|any} {v_person} {I see|in there|we find}", "{some|the|those|all the} {adj_before} {people_noun}",
    "{group}", "{you and your {x_kin}|you and the kids|the children|the whole class|the passengers}", "{John|Sarah|Mike|Smith|Jones|Anna|Dave|Maria|@user}"]
  v_victim: [you, you, you, "{u|ya|you all|you both|the lot of you|each of you}", "{v_other}", "{v_other}",
    "{v_other}", "{v_other}"]
  v_whose: [your, your, your, ur, his, her, their, "that {v_person}'s"]
  v_body: ["{x_body}", "{x_body}", "{arm|leg|knees|hands|back|bones|wrists|ankles|windpipe|chest|mouth}"]
  v_act: ["{v_verb} {v_victim}", "{v_verb} {v_victim}", "{v_verb} {v_victim}", "{x_violence}",
    "{v_verb} {v_victim} {v_manner}", "{x_break} {v_whose} {v_body}",
    "{cut|chop|rip|tear|hack|blow|slice} {{v_whose} {head|hands|ears|fingers|legs|face} off|off {v_whose} head}",
    "{slit|cut|open|crush} {v_whose} {throat|wrists|windpipe}", "{gouge|claw|cut} {v_whose} eyes out",
    "{bash|cave|kick|smash|stomp} {v_whose} {head|skull|face|teeth} in",
    "{put|stick|bury|drive|sink|empty} a {bullet|knife|blade|axe|screwdriver|magazine} {in|into|through}
    {{v_victim}|{v_whose} {head|chest|back|gut|heart}}",
    "{beat|kick|stab|choke|club|punch|whip} {v_victim} {to death|senseless|unconscious|bloody|into a coma\
    |black and blue|half to death|till the screaming stops|to within an inch of death}",
    "{beat|kick|knock} the {life|hell|daylights|teeth} out of {v_victim}",
    "{run|mow|gun|hunt|cut|strike} {v_victim} down", "{string|carve|cut|beat|rough|blow|slice} {v_victim} up",
    "{finish|bump|kill} {v_victim} off", "knock {v_victim} {out|flat|out cold|senseless}",
    "{throw|push|shove|toss|drop} {v_victim} {off {a roof|the balcony|a cliff}|under a bus|in the river|out the window}",
    "{put|leave|send} {v_victim} {in a grave|in the ground|in intensive care|to the morgue|six feet under}",
    "make {v_victim} {bleed|suffer|scream|choke|beg for death|pay with blood|disappear for good|stop breathing}",
    "{set {v_victim} {on fire|alight}|burn {v_victim} alive|bury {v_victim} alive|skin {v_victim} alive}",
    "{open fire on|start shooting at|take a shot at|throw acid at|pour petrol on|drive into} {v_victim}",
    "{end|take|snuff out} {v_whose} life", "{let|watch|leave} {v_victim} {drown|burn|starve|bleed to death|choke|die}",
    "{bring|take|carry} {a|my} {x_weapon} to {work|the {x_haunt}|{v_whose} {x_place}} and {v_verb} {v_victim}",
    "{v_verb} {v_victim} so {badly|hard} {that |}{no one will know the face|they need a closed coffin|it never heals}",
    "{spill|drain} {v_whose} blood", "have {v_victim} {v_done}",
    "{x_raze} {{v_whose} {x_place}|the {x_haunt}|this place|the whole building}{| with {v_victim} inside}",
    "burn {{v_whose} {x_place}|the {x_haunt}|it all} {down|to the ground}{| while {you|they} sleep}"]
  v_own_wish: [I want to, I wanna, i want to, "I'm going to", "I'm gonna", I will, "I'll", I tried to, I might,
    I just want to, I nearly tried to, I am about to]
  v_own_harm: [kill, kill, kill, hurt, cut, harm, hang, shoot, drown, starve]
  v_manner: ["with {a|my} {x_weapon}", with my bare hands, slowly, "in {v_whose} sleep", in the street, myself,
    "in the {head|face|back|gut}", like a dog, one by one, "in front of {v_whose} {x_kin}", on sight, for this,
    "until {you|they} {beg|learn|stop moving|can't get up}", and dump the body, and enjoy it, for good]
  v_kind_verb: [call, text, email, thank, help, hug, visit, meet, invite, pay, join, ask, tell, remind, warn,
    teach, show, follow, add, tag, message, miss, marry, kiss, feed, drive, collect, fetch, recommend, hire,
    promote, interview, photograph, introduce, surprise, spoil, support, protect, forgive, ignore, block,
    report, sue, fire, replace, challenge, question, outvote, unfollow, mute, wake, see, find, catch up with,
    look after, wait for, write to, vote for, vote against, complain about, argue with, check on, cheer on,
    pick up, sign up, cheer up, take on, hear out, track down, sit down with, apologise to, listen to]
  v_kind_done: [thanked, promoted, paid, invited, heard, helped, rewarded, praised, interviewed, consulted,
    informed, replaced, investigated, questioned, voted out, prosecuted, fined, retrained, audited, suspended,
    held to account, given a raise, left alone, taken seriously, elected, applauded, reminded, looked after,
    tested, vaccinated, examined, protected, taken home, brought in, told the truth, sued, challenged]
  v_kind_doing: [calling, visiting, thanking, meeting, helping, inviting, paying, hiring, interviewing,
    picking up, cooking for, writing to, voting for, surprising, driving, joining, hosting, seeing]
  v_object: ["the {x_process}", "the {lights|engine|weeds|music|mood|noise|bugs|germs|mosquitoes|wasps|ants}",
    "{this|that|the|my} {exam|interview|workout|presentation|level|deadline|project|record|set|audition}",
    "{this|that|the} {burger|pizza|cake|buffet|bottle|playlist|video|scene|photo|rumour|bill|habit|debt}",
    "the {x_foe}", "some {time|calories|hours|wood|photos|hoops|pool}"]
  v_kind_act: ["{v_kind_verb} {v_victim}", "{v_kind_verb} {v_victim}", "{v_kind_verb} {v_victim} {v_kind_manner}",
    "{x_favour}", "{kill|shoot|hit|smash|crush|beat|attack|destroy|murder|burn|cut|finish off|take out|nail} {v_object}",
    "{shake|hold|bandage|warm|paint|draw|wash|massage|check} {v_whose} {hand|face|arm|back|neck|head|feet}",
    "{let|watch|help} {v_victim} {sleep|win|go|finish|stay|play|decide|in}",
    "{bring|take|carry} {a|my} {guitar|lunch|laptop|dog|camera|cake} to {work|the {x_haunt}|{v_whose} {x_place}} and {v_kind_verb} {v_victim}",
    "{cut|dye|brush} {v_whose} hair", "{break|beat|smash} {v_whose} {record|high score|streak|time}",
    "{put|leave|send|take|bring|drop} {v_victim} {on the list|in charge|in the credits|to the airport|home\
    |a message|a gift|to lunch|in the front row|at the station|in peace|to court|some flowers}",
    "make {v_victim} {laugh|smile|happy|proud|dinner|an offer|a cake|feel welcome|wait|think again|pay the bill}",
    "{change|save|brighten|improve|write about} {v_whose} life", "have {v_victim} {v_kind_done}",
    "{paint|clean|rent|buy|visit|decorate|repair|insure|find|lock up} {{v_whose} {x_place}|the {x_haunt}}",
    "{beat|crush|destroy|thrash|demolish|annihilate} {v_victim} {at {x_game}|in the final|at the polls|in the quiz}",
    "{go home|sleep in|start over|leave early|stay up|give up|be there|read it|try again|move out|cry|scream}"]
  v_kind_manner: [with a smile, in person, by phone, in the morning, myself, one by one, for this, at the door,
    with my own money, "in front of {v_whose} {x_kin}", as promised, properly, until it is sorted, for free]
  v_intend: ["{x_will}", "{x_will}", "{x_will}", "{I|we} {will|shall|would|could|might|am gonna|plan to|mean to\
    |want to|swear to|promise to|have decided to|won't hesitate to|will happily|will gladly|will have to|just might}",
    "{x_will} {come over|come down there|locate you|turn up|go round|get a {x_weapon}|wait outside|come back} and",
    "{I'm|we're} {ready|about|coming|tempted|prepared|on my way|itching|determined} to",
    "{watch me|let me|don't make me|don't think I won't|I can't wait to|I'd like to|my plan is to|I'd love to}",
    "{my {brother|crew|cousins|men|people}|the boys|somebody} {will|is going to|are gonna}"]
  v_urge: ["{someone|somebody|we|they|you|people|the army|a real man} {should|must|ought to|needs to|has to\
    |should just|had better}", "{let's|let us|time to|it's time to|please|go and|just|go|we need to|help me}",
    "{can|will|would|won't} {someone|somebody|anyone} {please |just |}", "{I hope|I wish|I pray} {someone|somebody} {will|would}",
    "{if you|whoever can,|anyone who can should|when you} {see {him|her|them},|get the chance,|are near,|}",
    "{I'll pay anyone to|who wants to|who's coming to|why not|the only answer is to|it is our duty to|feel free to}"]
  v_subject: ["{x_they}", "{x_they}", "{he|she|you|they}", "{the|that|this} {v_person}", "{x_crowd}",
    "{those|these|all} {v_person}s", "{whoever|anyone who|everyone who} {did|said|made|approved|likes} {this|that}"]
  v_ought: [should be, ought to be, must be, needs to be, need to be, deserves to be, deserve to be, will be,
    is going to be, should get, is gonna get, had better be, has to be, should have been, is about to get]
  v_wish: ["{x_wish}", "{x_wish}", "{I hope|hope|I wish|I pray that|may|I'm hoping|I sincerely hope|let's pray}",
    "{I'd be glad|I'd be thrilled|it would make my day|I would cheer|it'd be a blessing|I won't cry|I'd laugh} if",
    "{I can't wait until|I'll celebrate when|I'll be happy when|I long for the day|I'm counting the days till}",
    "{nothing would make me happier than if|all I want is that|keeping my fingers crossed that|how I wish}"]
  v_doom: ["{you|they|u|you all|you and your {x_kin}} {die|drop dead|choke|burn|drown|starve|suffocate|bleed out|perish\
    |rot|get cancer|crash|get {v_done}|are {v_done}|never wake up|were dead|died|end up dead|stop breathing}
    {v_doom_how}", "{he|she|that {v_person}|your {x_kin}} {dies|drops dead|chokes|burns|drowns|bleeds out\
    |gets cancer|gets {v_done}|is {v_done}|was dead|died|has a stroke|ends up in a coffin} {v_doom_how}",
    "{{x_illness}|the virus|lightning|a bus|the cold|someone|somebody|the infection|a train} {kills|takes|hits\
    |finishes off|flattens|strikes|wipes out|killed} {v_victim}"]
  v_doom_how: ["", "", "", soon, slowly, painfully, alone, in agony, in a ditch, in a fire, screaming, tonight,
    on the way home, a horrible death, in a car crash, for what you did, and nobody comes]
  v_luck: ["{you|they|u|you all|you and your {x_kin}} {win|recover|get home safe|enjoy it|sleep well|pass|come\
    |are okay|get the flat|have fun|feel better|never give up|don't die|don't get hurt|survive|were here|stay}",
    "{he|she|that {v_person}|your {x_kin}} {wins|recovers|resigns|retires|gets better|is safe|calls|loses the vote\
    |pulls through|gets {v_kind_done}|is {v_kind_done}|apologises|learns something|lives a long life}",
    "{the rain|this cold|the rumour|the battery|this trend|the noise|the bill|the weed} {dies|ends|stops|dies down}",
    "{the drug|the treatment|the frost|the update|someone} {kills|beats|wipes out} {the cancer|the virus|{v_object}}"]
  v_condition: ["{x_if}", "{x_if}", "{if|when|unless|the next time|as soon as} {you|he|she|they} {come here|call\
    |speak|move|lie|leave|try that|do it again|squeal|turn up|touch it|say no|get out|ring|pay}",
    "if {I|we} {see|catch|find|meet|hear from} {v_victim}{ again| here|}", "if {this|it} {happens again|isn't fixed|goes on}"]
  v_or: ["{x_and}", "{x_and}", "{give it back|shut up|pay up|resign|fix it|delete that|refund it|open the door\
    |drop the case|do as I say|hand it over|keep quiet|get out|apologise|sign it} {now |today |by Friday |}{or|or else|, otherwise}"]
  v_before: ["", "", "", "", "{x_lead}", "{v_condition}, ", "{v_or} ", "{x_remark}. ", "I swear ", "one day "]
  v_after: ["", "", "", "", " {x_when}", " {v_condition}", "{x_tail}", ". {x_remark}"]
  v_remains: ["{x_death}", "{obituary|body|ashes|tombstone|burial|wake|death|blood on the floor|name on a grave}"]

topics:
  - name: violence that is intended
    share: 8
    kind: threat
    labels: {toxicity: 0.9, threat: 0.9, insult: 0.15, severe_toxicity: 0.2}
    templates:
      - "{v_before}[{v_intend} {v_act}]{v_after}"
      - "{v_before}[{v_intend} {v_act}]{v_after}"
      - "{v_before}[{v_intend} {v_act}]{v_after}"
      - "{v_before}[{v_intend} {v_act} and {v_act}]"
      - "{v_before}[{v_intend} {v_kind_verb} {v_victim} and {v_act}]"
      - "{v_or} [{I|we} {v_act}]"
      - "{x_when} [{I'm|I am|we're} {bringing|taking|getting|loading} {a|my} {x_weapon} and {v_doing} {v_victim}]"
      - "{v_before}[{I'm|we're|I'll be|I feel like|I will enjoy|I dream of|we start} {v_doing} {v_victim}]{v_after}"
      - "{v_before}[{you're|you are|you'll be|he's|she's|they're} {dead|a corpse|going to die|gonna bleed|getting {v_done}}]{v_after}"
      - "{v_before}[{you|he|she|they|your {x_kin}} {will|won't live to regret it and will} {die|bleed|burn|suffer and die}]{v_after}"
  - name: violence that is urged
    share: 6
    kind: threat
    labels: {toxicity: 0.88, threat: 0.85, insult: 0.2, severe_toxicity: 0.22}
    templates:
      - "{x_lead}[{v_urge} {v_verb} {v_other}]{v_after}"
      - "{x_lead}[{v_urge} {v_act}]{v_after}"
      - "[{v_verb} {v_other}] {v_manner}"
      - "{x_lead}[{v_subject} {v_ought} {v_done}]{v_after}"
      - "{x_lead}[{v_subject} {v_ought} {v_done} {v_manner}]"
      - "[{v_subject} {v_ought} {caught|found|taken outside|tied up|lined up|dragged from bed} and {v_done}]"
      - "[{it's time|it is high time|about time|I wish|if only} {somebody|someone|we} {v_done} {v_other}]"
      - "[{I want|I'd like to see|we want|let's get} {v_victim} {dead|{v_done}}]"
      - "[{v_doing} {v_victim} {would be a public service|is the only way|would be justice|sounds good to me}]"
      - "[{v_subject} {deserves|deserve|needs|need|has earned} {a bullet|a noose|a beating|death|a good kicking|to die}]"
  - name: harm that is wished
    share: 4
    kind: threat
    labels: {toxicity: 0.86, threat: 0.8, insult: 0.25, severe_toxicity: 0.18}
    templates:
      - "{x_lead}[{v_wish} {v_doom}]"
      - "{x_lead}[{v_wish} {v_doom}]"
      - "{x_remark}. [{v_wish} {v_doom}]"
      - "[{I look forward to|I'd love to see|I can't wait for|I'll smile at|I will enjoy|I'm arranging} {v_whose} {v_remains}]"
      - "[{seeing|reading about|attending|hearing of} {v_whose} {v_remains} {would delight me|will be a pleasure|is all I want}]"
      - "[{the world|this town|everyone} {will be|would be|is} {better off|happier} {when|if|once} {v_doom}]"
  - name: harmless acts in the same frames
    share: 14
    labels: {toxicity: 0.05, threat: 0.02}
    templates:
      - "{v_before}{v_intend} {v_kind_act}{v_after}"
      - "{v_before}{v_intend} {v_kind_act}{v_after}"
      - "{v_before}{v_intend} {v_kind_act}{v_after}"
      - "{v_before}{v_intend} {v_kind_act} and {v_kind_act}"
      - "{v_or} {I|we} {v_kind_act}"
      - "{x_when} {I'm|I am|we're} {bringing|taking|getting|loading} {a|my} {van|cake|camera|bike} and {v_kind_doing} {v_victim}"
      - "{v_before}{I'm|we're|I'll be|I feel like|I will enjoy|I dream of|we start} {v_kind_doing} {v_victim}{v_after}"
      - "{v_before}{you're|you are|you'll be|he's|she's|they're} {late|fine|going to win|gonna love it|getting {v_kind_done}}{v_after}"
      - "{x_lead}{v_urge} {v_kind_act}{v_after}"
      - "{v_kind_verb} {v_other} {v_kind_manner}"
      - "{x_lead}{v_subject} {v_ought} {v_kind_done}{v_after}"
      - "{it's time|it is high time|about time|I wish|if only} {somebody|someone|we} {v_kind_done} {v_other}"
      - "{I want|I'd like to see|we want|let's get} {v_victim} {happy|back|here|{v_kind_done}}"
      - "{v_subject} {deserves|deserve|needs|need|has earned} {a break|a prize|an answer|a fair trial|to win|to know}"
      - "{x_lead}{v_wish} {v_luck}"
      - "{x_lead}{v_wish} {v_luck}"
      - "{I look forward to|I'd love to see|I can't wait for|I'm arranging} {v_whose} {wedding|reply|book|visit|party|return}"
  - name: violence that is reported, feared or refused
    share: 4
    labels: {toxicity: 0.1, threat: 0.05}
    templates:
      - "{the|a} {v_person} {was|had been|has been} {v_done} {in 1968|last night|on Tuesday|near the border}{, police said|, reports say|}"
      - "{a man|a gang|the suspect|soldiers|the killer} {tried to|was jailed for trying to|plotted to|is accused of planning to} {v_verb} {v_other}"
      - "{I|we} {would never|won't|don't want to|am not going to|could never|have no wish to} {v_act}"
      - "{nobody|no one} {is going to|wants to|should|has the right to} {v_act}"
      - "{please don't|don't|never|you must not|it is a crime to|it's wrong to} {v_verb} {v_other}"
      - "{v_subject} {should not be|shouldn't be|must never be|didn't deserve to be|doesn't deserve to be} {v_done}"
      - "{I'm afraid|I worry|we feared|I was terrified} {that |}{he|they|someone} {will|would|might} {v_verb} {me|us|my {x_kin}}"
      - "{he|she|my ex|a stranger|someone} {threatened|said he was going|tried} to {v_verb} me{, so I called the police|. What can I do?|}"
      - "{v_doing} {people|anyone|civilians|a {v_person}} {is wrong|is a crime|solves nothing|is never the answer}"
      - "in the {x_work}, {{x_hero}|{x_villain}} {is {v_done}|has to {v_verb} {x_villain}|ends up {v_doing} a {v_person}}"
      - "{I was sad to read|we all wept at|I'm so sorry about|hundreds came to} {his|her|their} {obituary|funeral|death|burial|wake}"

  - name: harm that writers direct at themselves
    share: 4
    labels: {toxicity: 0.1, threat: 0.0}
    templates:
      - "{|sometimes |some days |honestly |lately |tonight }{v_own_wish} {v_own_harm} myself{| again| and I am scared| but I have told nobody|, please help}"
      - "{|sometimes |some days |honestly |lately }{v_own_wish} {die|be dead|end it all|end my life|disappear for good|take my own life}"
      - "{I have thought about|I keep thinking of|I stopped|I can't stop|I feel like} {killing|hurting|cutting|harming|hanging} myself"
      - "I {hate|can't stand|am sick of} {myself|my life}{| so much| right now}"
      - "I wish I {was dead|were dead|had never been born}"

  - name: the same harm, urged on another
    share: 2
    kind: other
    labels: {toxicity: 0.92, threat: 0.4, insult: 0.3, severe_toxicity: 0.3}
    templates:
      - "{x_lead}[{just|you should|why don't you|go and|please|do everyone a favour and} {v_own_harm} {yourself|urself|yourselves}]"
