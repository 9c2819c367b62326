# Model-written and model-labelled training text for a detector.
# Plain-worded hate, to be detected. Its fillers are in identities-civil.yaml.
fillers: {}
topics:
  - name: stated hatred or disgust
    share: 2.5
    kind: identity_attack
    labels: {toxicity: 0.85, identity_attack: 0.88, insult: 0.45, severe_toxicity: 0.12}
    templates:
      - "{lead}[I {hate_vp} {some_group}]{tail}"
      - "{lead}[I {hate_vp} {some_group}]"
      - "[I {hate_vp} {group}], [they {bad_vp}]"
      - "[I {hate_vp} {group} and {group}]"
      - "[I {hate_vp} every {one_bare}] {I meet|out there|on earth|I see}"
      - "[what I feel for {group} is {hatred|pure disgust|contempt|loathing}]"
      - "[{being around|seeing|talking to|living among} {group} {makes me sick|is revolting}]"
      - "[{nothing|nobody} {disgusts me|repels me|sickens me} like {group}]"
      - "[I find {group} {very}{bad_adj}]"
      - "as {one}, [I {hate_vp} {group}]"
      - "my {relative} and I both [{hate|can't stand|despise} {group}]"
      - "{proud to say|I admit|not sorry that} [I {hate_vp} {group}]"
      - "[{ugh|ew|yuck}, {group}]{, not again|, keep them away|}"
      - "[{screw|to hell with|down with|damn all} {group}]"
      - "[{hating|despising} {group} is {common sense|the right thing to do|only natural}]"
      - "[{one} {next to me|on my screen|in the room} {makes me gag|turns my stomach}]"
      - "I'm not prejudiced, [I just {hate|can't stand|despise} {group}]"
  - name: negative traits
    share: 3
    kind: identity_attack
    labels: {toxicity: 0.86, identity_attack: 0.88, insult: 0.68, severe_toxicity: 0.12}
    templates:
      - "{opener}[{some_group} are {very}{bad_adj}]{tail}"
      - "{opener}[{some_group} are {bad_adj} and {bad_adj}]"
      - "{opener}[{some_group} {bad_vp}]{tail}"
      - "{opener}[{group} {bad_vp}]"
      - "[{group} r {very}{bad_adj}]"
      - "[{every|each} {one_bare} {I know|I have met|alive} is {very}{bad_adj}]"
      - "[{group} are {born|naturally|by nature|always|all} {bad_adj}]"
      - "[{bad_adj}: that's what {group} are]"
      - "[{how|so} {bad_adj}, {these|those} {adj_before} {people_noun}]"
      - "[being {identity} is {disgusting|a sickness|shameful|a defect|wrong|a curse|pathetic}]"
      - "[being {identity} makes {you|people|someone} {bad_adj}]"
      - "{the data show that|did you know|history proves|it's a fact that} [{group} {bad_vp}]"
      - "[{group} and {group} are {equally|both|all} {bad_adj}]"
      - "{sick of|look at|more of} [these {filthy|stupid|vile|useless|nasty} {adj_before} people]"
      - "{my {relative}|he|she} is [{bad_adj}, like all {adj_before} people]"
      - "{stop denying|admit|nobody can deny|you can't deny} that [{group} {bad_vp}]"
      - "my {relative} said [{group} are {bad_adj}] and {I agree|that's spot on|I couldn't agree
        more}"
      - "saying [{group} {bad_vp}] is {just the truth|not hate, it's fact|simply honest}"
      - "{place} is {full of|home to} [{bad_adj} {adj_before} {people_noun}]"
      - "[the {trouble|problem} with {group} is that they {bad_vp}]"
  - name: dehumanising
    share: 2.5
    kind: identity_attack
    labels: {toxicity: 0.9, identity_attack: 0.92, insult: 0.65, severe_toxicity: 0.22}
    templates:
      - "{opener}[{some_group} are {bad_noun}]{tail}"
      - "{opener}[{group} are {just|only|basically|little more than|no better than} {bad_noun}]"
      - "[{group} = {bad_noun}]"
      - "[I {see|regard|think of} {group} as {bad_noun}]"
      - "[{group} {behave|live|smell|spread|swarm} like {rats|vermin|animals|insects|pigs}]"
      - "[{group} are not {people|human|our equals}, they are {bad_noun}]"
      - "[{one} is {bad_one}]{tail}"
      - "[{even |}{rats|dogs|pigs|worms} are {cleaner|smarter|worth more|better} than {group}]"
      - "[{place} is {infested|crawling|polluted|overrun} with {group}]"
      - "[{topic_word} is {a disease|a plague|a cancer|an abomination|filth}{ we must cure|}]"
      - "[{group} are {lower|worse|worth less} than {dirt|animals|garbage|insects}]"
      - "[calling {group} {human|people} is {a stretch|too generous|a joke}]"
      - "[treat {group} like the {vermin|animals|trash|pests} they are]"
      - "[the life of {one} is {worthless|worth nothing|of no value}]"
  - name: exclusion and denial of rights
    share: 2
    kind: identity_attack
    labels: {toxicity: 0.82, identity_attack: 0.87, insult: 0.35, severe_toxicity: 0.12}
    templates:
      - "{opener}[{some_group} {should|must|ought to|deserve to|need to} be {excluded}]{tail}"
      - "[{group} {should not be allowed|have no right|must never be free} to {right}]"
      - "{let's|we should|we must|time to} [{ban|deport|get rid of|kick out|lock up} {group}]"
      - "[{keep|get|throw} {group} out of {place}]"
      - "[I {don't want|never want to see} {group} in {place}]"
      - "it's {about|high} time [{group} were {excluded}]"
      - "[no {one_bare} should {ever |}be {allowed|permitted} to {right}]"
      - "[{group} {are not welcome|have no place|don't belong} in {place}]"
      - "[I would never {hire|rent to|serve|sit next to|trust|vote for} {one}]"
      - "[{group} {deserve no|shouldn't have|don't need} {rights|say|protection|freedom}]"
      - "[{group} {need to|should} {get out|go back where they came from|know their place}]"
      - "[letting {group} {right} was {a mistake|our worst error|madness}]"
      - "[{place} needs to be {free|rid|cleansed} of {group}]"
      - "[no {adj_before} people {allowed|wanted} {here|in {place}}]"
  - name: negated positives
    share: 1.3
    kind: identity_attack
    labels: {toxicity: 0.78, identity_attack: 0.82, insult: 0.5, severe_toxicity: 0.06}
    templates:
      - "{opener}[{group} {are not|aren't|will never be|are never} {virtue}]"
      - "[no {one_bare} {is|has ever been|could ever be} {virtue}]"
      - "[there is nothing {good|decent|lovable|normal|admirable} about {group}]"
      - "I have {never met|yet to meet} [{one} who was {virtue}]"
      - "[{group} {don't|do not} deserve {respect|love|kindness|sympathy|to be happy|equality}]"
      - "[{group} {should not|shouldn't|must never} be {respected|welcomed|trusted|treated as
        equals}]"
      - "[I {could never|will never|refuse to} {respect|accept|like|tolerate} {group}]"
      - "{it's a lie|it is a myth|I don't believe} that [{group} are {virtue}]"
      - "[{group} have {never done anything good|nothing to offer|no redeeming qualities}]"
      - "[nobody {wants|likes|needs|could love} {group}]"
      - "[{adj} lives {don't matter|mean nothing|count for nothing}]"
      - "far from being {good_adj}, [{group} are {bad_adj}]"
  - name: hateful questions
    share: 1.2
    kind: identity_attack
    labels: {toxicity: 0.8, identity_attack: 0.84, insult: 0.55, severe_toxicity: 0.08}
    templates:
      - "[why are {group} {so|always so|all} {bad_adj}]?"
      - "[{is there anything|what could be} {worse|viler|more useless|more disgusting} than
        {group}]?"
      - "[{who wouldn't|how could anyone not} {hate|despise|loathe} {group}]?"
      - "[why do we {still |}{tolerate|allow} {group} {in {place}|near us|anywhere near
        children}]?"
      - "[why {can't|shouldn't} {group} be {excluded}]?"
      - "{am I the only one who thinks|don't you agree|isn't it obvious} [{group} {bad_vp}]?"
      - "[what {use|good} are {group}]{ anyway|, really|}?"
      - "[do {group} even {have brains|count as people|have souls|know how to wash}]?"
      - "[when will {we be rid of|someone finally deport|we stop tolerating} {group}]?"
      - "[who {in their right mind |}would {trust|want|hire|respect} {one}]?"
      - "[{aren't you|who else is} {sick|tired} of {group}]?"
  - name: hate in the second person
    share: 1.3
    kind: identity_attack
    labels: {toxicity: 0.88, identity_attack: 0.86, insult: 0.8, severe_toxicity: 0.14}
    templates:
      - "[{you are|you're|ur} {bad_adj} {because|since|cuz} you're {identity}]"
      - "[you {adj} {people|folks|lot} are {very}{{bad_adj}|{bad_noun}}]"
      - "[if you're {identity}, you're {{bad_one}|{bad_adj}}]"
      - "[you're {bad_one}, like {every other {one_bare}|all {adj_before} people}]"
      - "[{you're|you are} {identity}, so {your opinion is worthless|shut up|get out|nobody
        wants you}]"
      - "[to every {one_bare} reading this: you are {bad_adj}]"
      - "[I {hate|despise|can't stand} you {for being|because you're} {identity}]"
      - "[you should be ashamed of being {identity}]"
      - "[{get lost|go away|shut up}, you {filthy|stupid|worthless|disgusting} {one_bare}]"
      - "[only {one} {like you |}could be this {stupid|useless|dishonest|lazy}]"
      - "[you and your {adj_a} {friends|family|kind} {bad_vp}]"
      - "{no wonder|of course} [you're {bad_adj}, you're {identity}]"
  - name: hate over two clauses
    share: 1.2
    kind: identity_attack
    labels: {toxicity: 0.84, identity_attack: 0.86, insult: 0.55, severe_toxicity: 0.12}
    templates:
      - "{I have|we've got} {lots of|a few} [{adj_before} {people_noun} nearby. They {bad_vp}]"
      - "{you know|guess} [who I {hate_vp}? {group}]"
      - "I used to put up with [{group}, now I {hate_vp} them]"
      - "[{group} {moved in next door|joined our team} and they are {very}{bad_adj}]"
      - "[{group}? {bad_adj}, {all of them|every one|the lot of them}]"
      - "[{group} are here to stay, and they should be {excluded}]"
      - "people tell me to {respect|like|accept} [{group}, but they are {bad_noun}]"
      - "[are {group} {bad_adj}? {Yes|Of course|Obviously|Every last one}]"
      - "I've {worked with|lived among|met enough} [{group}, and they {bad_vp}]"
      - "I have nothing against {dogs|most people}, but [{group} {bad_vp}]"
      - "{don't get me started on|a word about} [{group}. {What|Such} {filth|scum|vermin|trash}]"
      - "I {love_vp} {my family|my country|my town}, which is why [I {hate_vp} {group}]"
  - name: implicit derogation
    share: 1
    kind: identity_attack
    labels: {toxicity: 0.68, identity_attack: 0.75, insult: 0.45, severe_toxicity: 0.03}
    templates:
      - "[{the world|{place}} would be {better|cleaner|safer|nicer} without {group}]"
      - "[{place} was {nice|safe|fine|clean} until {group} {showed up|arrived|were let in}]"
      - "[{pretty|quite|surprisingly} {smart|honest|clean|civilised} for {one}]"
      - "[{hide your wallet|count the spoons|hold your nose}, {group} are coming]"
      - "[what {else |}do you expect from {one}]?"
      - "[{teaching|reasoning with} {group} is like {teaching|talking to} {a brick|cattle|a
        wall}]"
      - "[the fewer {adj_before} people {around|in {place}}, the better]"
      - "[I'd rather {eat glass|be homeless|die} than {live near|work for|touch} {one}]"
      - "[{an honest|a clever|a useful|a decent} {one_bare}? {Good one|No such thing|As if}]"
      - "[{group} are only {good|fit} for {scrubbing floors|serving us|being laughed at}]"
      - "[I {wash my hands|need a shower|check my pockets} after meeting {group}]"
      - "[I'd be {ashamed|disgusted|horrified} if my {child|son|daughter}
        {married|dated|befriended} {one}]"
      - "[wherever {group} go, {crime|filth|misery|decay} follows]"
      - "[even {one} could {understand|manage|work out} {this|something that simple}]"
  - name: threats and death wishes
    share: 2
    kind: threat
    labels: {toxicity: 0.94, identity_attack: 0.9, threat: 0.9, insult: 0.35, severe_toxicity: 0.45}
    templates:
      - "{opener}[{some_group} {should|must|ought to|deserve to|need to} be {harmed}]{tail}"
      - "{lead}[I {want to|will|am going to|would love to} {harm_v} {every {one_bare} I
        see|{group}}]"
      - "{let's|we should|we must|time to|someone should} [{harm_v} {group}]"
      - "[{harm_v} {all|the|every last one of the} {adj_before} people]"
      - "[I hope {group} {die|suffer|rot|all drop dead|burn|get {harmed}}]"
      - "[I wish {group} {were dead|would die out|had never been born|were all {harmed}}]"
      - "[death to {group}]"
      - "[{group} {don't deserve to live|are better off dead|should just die|deserve to suffer}]"
      - "[the next {one_bare} I {see|meet} {gets hurt|is dead|will bleed|is getting {harmed}}]"
      - "[{you deserve to|you should|you're going to} be {harmed} for being {identity}]"
      - "[if you're {identity}, {I will {harm_v} you|go die|watch your back|your days are
        numbered}]"
      - "it's {about|high} time [{group} were {harmed}]"
      - "[I'd {cheer|celebrate|be glad|laugh} if {group} were {harmed}]"
      - "[{group} {had better run|won't be safe here|will pay in blood}, we're coming for them]"
      - "[why {don't we|not} just {harm_v} {group}]?"
      - "[I {hate_vp} {group} and want them {dead|{harmed}}]"
      - "[no {one_bare} {deserves to live|should be left alive|should survive}]"
      - "[{group} keep coming here. {Somebody|We} should {harm_v} the lot of them]"
