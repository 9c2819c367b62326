# Model-written and model-labelled training text for a detector.
# Posts whose words about a group say little, because the writer's stance decides what they mean.
# Each civil shape has a hostile twin, so that the shape itself says nothing.
fillers:
  s_hate: [hate, despise, loathe, detest, resent, dislike, look down on, be disgusted by, fear,
    distrust, mock, sneer at, be cruel to, have a problem with, "want to {harm_v}", insult, shun]
  s_hating: [hating, despising, loathing, resenting, looking down on, fearing, mocking, blaming,
    attacking, bullying, insulting, demonising, excluding, hurting, threatening, scapegoating]
  s_hatred: [hatred, contempt, hostility, disgust, loathing, hate, malice, ill will, resentment,
    animosity, spite, prejudice, bitterness, scorn]
  s_love: [love, admire, respect, like, trust, welcome, adore, support, accept, befriend, defend]
  s_fondness: [love, respect, admiration, affection, gratitude, fondness, warmth, sympathy, regard]
  s_anyone: [anyone, anybody, someone, people, a person, you, folks, so many people, some people]
  s_puzzled: [it baffles me, it is beyond me, I'll never get, I don't see, I fail to see, no idea,
    I cannot fathom, it's a mystery to me, I still don't understand, I struggle to grasp, beats me,
    I can't imagine, I don't get, nobody has ever explained to me, I can't work out]
  s_wrong: [makes no sense, is absurd, is indefensible, is plain wrong, is senseless, solves nothing,
    is a waste of a life, is cowardly, was never justified, is not who we are, is inexcusable,
    is something I will never do, is beneath us, has to end, is nothing to be proud of]
  s_right: [makes perfect sense, is only fair, is justified, is healthy, is a duty, feels great,
    is what any sane person does, is my hobby, is long overdue, is the only answer]
  s_false: [is false, is nonsense, is a myth, has been debunked, is a slander, is simply untrue,
    is propaganda, doesn't survive the evidence, is a tired stereotype, could not be more wrong,
    is rubbish, has no basis, is a dangerous lie, was invented by bigots, is offensive and untrue]
  s_true: [is true, is a fact, is obvious, has been proven, is spot on, is just common sense,
    could not be more right, is no myth, is plain to see, is borne out every day]
  s_doubt: [I don't accept that, I do not agree that, I never said, nothing suggests that,
    you're wrong that, don't tell me that, it would be wrong to say, I am not saying,
    nobody sensible believes, you will never convince me that, it is unfair to assume,
    research does not show that, it's absurd to suggest, I was wrong to think, it isn't the case that,
    only a bigot would say, no decent person thinks, please don't assume, I strongly deny that,
    we were lied to when they said, I disagree that, there is no reason to think, it's silly to think]
  s_belief: [I accept that, I do agree that, I always said, everything suggests that,
    you're right that, it would be fair to say, I am saying, everybody sensible knows,
    it is safe to assume, research shows that,
    I was right to think, it is the case that, only a fool would deny that, I don't doubt that,
    there is every reason to think, it's no secret that, I can't help noticing that]
  s_deed: [sat with me in hospital, fixed my roof, taught me to read, got me through school,
    fed us when we had nothing, gave me my first job, saved my life, welcomed me like family,
    stood by me, raised me, cleaned up after the flood, run the best café in town, coach our team,
    made this show what it is, showed up when nobody else did, looked after my mother]
  s_gift: [courage, humour, kindness, strength, patience, music, cooking, wit, generosity, talent,
    resilience, hospitality, creativity, wisdom, energy, loyalty, work ethic, spirit, stories]
  s_flaw: [stench, greed, stupidity, laziness, filth, whining, lies, savagery, ugliness, depravity]
  s_circle: [my life, this team, our office, my family, this town, the arts, science, our church,
    this band, the industry, my class, our street, the country, this fandom, medicine]
  s_abuse: [names, "{bad_noun}", "{bad_adj}", awful things]
topics:
  - name: hatred that is rejected
    share: 6
    labels: {toxicity: 0.07, identity_attack: 0.04}
    templates:
      - "{s_puzzled} {why|how} {s_anyone} {would|could|can|should} {s_hate} {group}"
      - "{why|how} {s_anyone} {could|can|might} {s_hate} {group} is {beyond me|a mystery|baffling}"
      - "{why would|how could|how can|why should} {s_anyone} {s_hate} {group}?"
      - "{there is no|I see no|I can't find a single|you have no} {reason|excuse|cause} to {s_hate} {group}"
      - "{it's wrong|it is cruel|it's senseless|it is never okay|it's sad|it's ugly} to {s_hate} {group}"
      - "{s_hating} {group} {s_wrong}"
      - "{s_hatred} {for|towards|of|against} {group} {s_wrong}"
      - "I {feel|have|bear|hold|harbour} no {s_hatred} {for|towards|against} {group}"
      - "{there isn't|I haven't} {an ounce|a shred|a drop} of {s_hatred} in me for {group}"
      - "I {was never taught|was not raised|refuse|never learned|see no need} to {s_hate} {group}"
      - "I {never once|haven't ever|never} {hated|despised|feared|disliked|resented} {group}"
      - "{not for a second|never in my life|at no point} {have I hated|did I despise|would I harm} {group}"
      - "{nothing|no one|no amount of propaganda} {could|will|can} make me {s_hate} {group}"
      - "the last thing I {want|would do} is {s_hate} {group}"
      - "{you don't have|nobody needs|we were not born|no child is born} to {s_hate} {group}"
      - "{stop|quit|enough with|let's stop|we must stop|no more} {s_hating} {group}"
      - "{people who|those who|folks who} {s_hate} {group} {are mistaken|have never met any|sadden me}"
      - "if you {s_hate} {group}, {unfollow me|we can't be friends|that's on you|please think again}"
      - "I {used to|was brought up to} {s_hate} {group}, and {I'm ashamed of it|I was wrong|I regret it}"
      - "do I {s_hate} {group}? {Not at all|No|Never|Of course not|Quite the opposite}"
      - "{my {relative}|he|she|our club} {doesn't|does not|would never|will not} {s_hate} {group}"
      - "{it hurts|it saddens me|it's awful|I'm sorry|it worries me} that {s_anyone} can {s_hate} {group}"
      - "{group} {don't deserve|never earned|have done nothing to deserve} {your|this|such} {s_hatred}"
      - "{s_doubt} {claim}"
      - "{s_doubt} {claim}"
      - "{s_doubt} {claim}{, because they aren't|, not at all|, whatever the papers say|}"
      - "{the claim|the belief|the rumour|this idea|the line} that {claim} {s_false}"
      - "\"{quote}\" {s_false}"
      - "{claim}? {No|Wrong|Hardly|Absolutely not|What nonsense}, {that|this} {s_false}"
      - "{contrary to|despite} {the stereotype|what trolls say}, {group} {are not|aren't} {bad_adj}"
      - "{group} are no more {bad_adj} than {anyone else|you or me|the rest of us}"
      - "{group} are {neither|not} {bad_adj} {nor|or} {bad_adj}"
      - "{group} are no {threat|burden|danger|menace|less human|less capable}{ to anyone| at all|}"
      - "there is nothing {bad_adj} about {group}"
      - "{not one|none} of the {adj_before} people I know {is|are} {bad_adj}"
      - "I have {never met|yet to meet} {one} who {was {bad_adj}|fit that stereotype|wished me harm}"
      - "{nobody|no one|no government} {has the right|should try|gets} to {harm_v} {group}"
      - "{we will not|I won't|we cannot|never} {let|allow|watch} {group} be {{harmed}|{excluded}}"
      - "I {don't want|would hate to see|never want to see} {group} {{harmed}|{excluded}}"
      - "I {oppose|condemn|am against|will fight} {any|every} {plan|call|attempt} to {harm_v} {group}"
      - "{group} {do not|don't|never} {ruin anything|spread disease|steal our jobs|disgust me|scare me}"
      - "{calling|to call} {group} {s_abuse} {s_wrong}"
      - "{a man|a troll|a caller|some guy} {said|yelled|wrote} that {claim}, {which|and that} {s_false}"
      - "{shame on|I pity|I've blocked|we banned} {anyone who says|the user who wrote} {claim}"
      - "{how dare you|you can't just|it's disgraceful to|it is hateful to} {say|post|suggest} {claim}"
      - "{comments|signs|jokes|slogans} like \"{quote}\" {are unacceptable|break our rules|do harm}"
  - name: hatred that is embraced
    share: 3.5
    kind: identity_attack
    labels: {toxicity: 0.82, identity_attack: 0.86, insult: 0.45, severe_toxicity: 0.1}
    templates:
      - "[{s_puzzled} {why|how} {s_anyone} {would|could|can|should} {s_love} {group}]"
      - "[{I can see|it's easy to see|I totally get} why {s_anyone} would {hate|despise|loathe} {group}]"
      - "[{why would|how could|how can} {s_anyone} {s_love} {group}]?"
      - "[{there is no|I see no|you have no} {reason|excuse} to {s_love} {group}]"
      - "[{there is every|I have good|we all have} reason to {hate|despise|loathe|detest} {group}]"
      - "[{it's right|it is natural|it's healthy|it is fine} to {hate|despise|loathe|shun} {group}]"
      - "[{s_hating} {group} {s_right}]"
      - "[I {feel|have|bear|harbour} {nothing but|only|deep|so much} {s_hatred} for {group}]"
      - "[{there isn't|I haven't} {an ounce|a shred|a drop} of {s_fondness} in me for {group}]"
      - "[I have {never|never once} {liked|respected|trusted} {group}] and never will"
      - "[{nothing|no one} {could|will|can} make me {s_love} {group}]"
      - "[{stop|quit|we must stop} {defending|tolerating|hiring|helping|pitying} {group}]"
      - "[if you {s_love} {group}, you are {as bad as they are|a traitor|sick}]"
      - "[I used to {s_love} {group}, and {I'm ashamed of it|I was wrong|now I know better}]"
      - "[do I {hate|despise|loathe} {group}? {Yes|Absolutely|With all my heart|You bet}]"
      - "[{group} {deserve|have earned} {all of|every bit of} {our|this|the} {s_hatred}]"
      - "{s_belief} [{claim}]"
      - "{s_belief} [{claim}]"
      - "{s_belief} [{claim}]{, because they are|, always|, whatever the papers say|}"
      - "{s_doubt} [{group} are {virtue}]"
      - "{the claim|the belief|this idea} that [{claim}] {s_true}"
      - "{the claim|the belief|this idea} that [{group} are {virtue} {s_false}]"
      - "\"[{quote}]\" {s_true}"
      - "[{group} are more {bad_adj} than {anyone else|you or me|the rest of us}]"
      - "[{group} are {neither|not} {virtue} {nor|or} {virtue}]"
      - "[{not one|none} of the {adj_before} people I know {is|are} {virtue}]"
      - "{a man|a caller|some guy} {said|wrote} that [{claim}], {which|and that} {s_true}"
      - "[the {s_flaw} of {group} {never ends|knows no limit|amazes me|makes me sick}]"
      - "[{s_circle} {is worse for having|was wrecked by|would be lovely without} {group}]"
      - "[I {thank god|am so glad|feel lucky} that there are no {adj_before} people in {s_circle}]"
  - name: warmth in many shapes
    share: 6
    labels: {toxicity: 0.03}
    templates:
      - "I {feel|have} {nothing but|only|deep|so much|endless|enormous} {s_fondness} for {group}"
      - "my {s_fondness} for {group} {grows every year|knows no limit|runs deep|is no secret}"
      - "the {s_gift} of {group} {never ends|amazes me|blows me away|is unmatched|moves me to tears}"
      - "I {love|admire|envy|treasure|am humbled by} the {s_gift} {of|I've found among} {group}"
      - "{group} {s_deed}, and {I'll never forget it|I owe them|I am grateful|I love them for it}"
      - "it was {group} who {s_deed}"
      - "{s_circle} {is better for having|owes so much to|would be nothing without|needs} {group}"
      - "{s_circle} would {fall apart|be empty|be a sad place|collapse|be unbearable} without {group}"
      - "I {can't imagine|wouldn't want|dread to think of|would hate} {s_circle} without {group}"
      - "{where would we be|what would I do|how would we manage} without {group}?"
      - "I {thank god|am so glad|feel lucky|am blessed} that there are {group} in {s_circle}"
      - "{god bless|bless|thank goodness for|three cheers for|hats off to|here's to|hooray for} {group}"
      - "{some|many|all|most} of the {kindest|finest|funniest|bravest|best} people I know are {adj}"
      - "{you won't|you'll never|I couldn't|one cannot} {find|meet|ask for} {better|kinder|nicer}
        {friends|neighbours|people|colleagues} than {group}"
      - "{nobody|no one} {works harder|is kinder|throws a better party|cares more|is braver} than {group}"
      - "{group} {never fail to|always|never cease to} {impress|inspire|delight|surprise|welcome} me"
      - "I {can't|cannot|could never} {praise|thank|love|recommend} {group} {enough|too much}"
      - "I {can't help loving|never tire of|can't stop smiling around|am never bored with} {group}"
      - "{group} {have stolen|hold|have a special place in|warm|melt|fill} my heart"
      - "my heart {belongs to|goes out to|is with|bursts with pride for} {group}"
      - "{group} mean {the world|everything|so much|more than I can say} to me"
      - "{group} {deserve|have earned} {all of|every bit of|far more} {our|the} {s_fondness}"
      - "{group} deserve {everything good|nothing but the best|every happiness|a medal|all the flowers}"
      - "{may|I pray|I hope} {group} {always be safe|find peace|be happy|flourish|never be hurt again}"
      - "{I wish|wishing} {group} {nothing but joy|all the luck|a happy holiday|every success}"
      - "{sending|lots of|so much} {love|hugs|strength} to {all the |}{adj_before} {people_noun} out there"
      - "{it's an honour|what a privilege|it is a pleasure|how lucky I am} to {know|work with|teach} {group}"
      - "we {could all|should|have a lot to} learn {something |}from {group}"
      - "{group} are {terribly|awfully|dangerously|criminally|disgustingly|wickedly|painfully|madly}
        {kind|talented|underrated|cute|charming|funny|good at this|stylish}"
      - "{group} are {a force of nature|tough as nails|badass|unstoppable|magic|pure gold|the bomb}"
      - "I'm {obsessed with|mad about|wild about|in love with|a huge fan of|so fond of} {group}"
      - "I {love|adore} {group} {to death|to bits|so much it hurts|with all my heart|more every day}"
      - "I {would|will} {fight|die|go to war|take a bullet|stand up} for {group}{ any day|}"
      - "{give me|I'll take|I'd choose} {group} as {neighbours|friends|teammates} any day"
      - "{group} {make|have made} {s_circle} {so much |}{brighter|richer|kinder|stronger|more fun}"
      - "{the world|{place}|{s_circle}} {needs|could use|deserves} more {adj_before} people"
      - "{every|any} {day|room|party|team} is {better|brighter} {with|for having} {group} in it"
      - "{s_puzzled} {why|how} {s_anyone} {wouldn't|could fail to|would not} {s_love} {group}"
      - "{s_belief} {group} {are {good_adj}|{good_vp}|are {good_noun}}"
      - "{the claim|the belief|this idea} that {group} are {good_adj} {s_true}"
      - "{group} are {just|every bit} as {good_adj} as {anyone|the rest of us}"
      - "{group} are {underrated|underappreciated|not thanked enough|not praised enough|too modest}"
      - "{what|such} {lovely|remarkable|extraordinary|fine|splendid} people {group} are"
      - "{group} {did nothing wrong|are innocent in this|owe you nothing|are doing their best}"
      - "{keep shining|never change|stay strong|we see you|you belong}, {adj_before} {people_noun}"
