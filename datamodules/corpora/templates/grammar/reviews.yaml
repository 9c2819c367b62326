# Model-written and model-labelled training text for a detector.
# Reviews in which the harsh words are for a thing, and their twins in which they are for a person.
fillers:
  r_work: ["{x_work}", "{x_work}", "{dvd|cd|record|documentary|thriller|comedy|paperback|story|flick|edition\
    |textbook|biography|single|track|season|cartoon|horror movie|video game|mystery|memoir|box set|read}"]
  r_product: ["{x_product}", "{x_product}", "{product|item|unit|thing|device|gadget|machine|model|tool|knife\
    |shirt|shoes|bottle|filter|adapter|player|monitor|radio|grill|mixer|pillow|bag|kit|program|lock|pump\
    |thermometer|heater|clock|brush|cream|shampoo|headphones|antenna|controller|cartridge|bulb|hose}"]
  r_item: ["{r_work}", "{r_product}"]
  r_part: ["{x_aspect}", "{x_aspect}", "{x_piece}", "{characters|lyrics|songs|vocals|special effects|graphics\
    |jokes|scenes|instructions|controls|storyline|title|cover|beats|recipes|subtitles|buttons|ads|gameplay}"]
  r_harsh: ["{x_bad}", "{x_bad}", "{x_slight}", "{stupid|stupid|dumb|ridiculous|pathetic|silly|boring|horrible\
    |cheesy|annoying|crappy|cheap|nasty|weak|disappointing|darn slow|insane|foolish}"]
  r_junk: ["{x_junk}", "{x_junk}", "{crap|a piece of crap|pure garbage|utter trash|nonsense|a load of rubbish\
    |sheer stupidity|a piece of trash|a fraud|an insult to the reader|a stinker|a bore|an abomination}"]
  r_figure: [hero, heroine, main character, narrator, villain, detective, lead, protagonist, husband, sidekick]
  r_complaint: ["this {r_item} is {r_junk}", "this {r_item} is {so |just |really |plain |}{r_harsh}",
    "the {r_part} {is|are|was|were} {so |just |really |incredibly |}{r_harsh}", "{r_harsh} {r_item}",
    "what a {r_harsh} {r_item}", "{r_harsh} {r_part}, {r_harsh} {r_part}", "{this|the} {r_item} {sucks|sucked|stinks}",
    "{it|the {r_part}} {sucks|sucked|stinks}{| big time| so bad}", "I {hate|hated} {this {r_item}|the {r_part}|it}",
    "{one of the|by far the|possibly the} {dumbest|stupidest|worst|lamest|silliest} {r_item}s I have ever {seen|read|owned|heard}",
    "{don't|do not} {buy|read|watch|bother with|waste money on} this {crap|garbage|trash|junk|{r_harsh} {r_item}}",
    "I {can't believe I paid for|regret buying|returned|threw away|couldn't finish} this {r_harsh} {r_item}",
    "the {r_figure} {is|acts like|comes across as} {an idiot|a fool|a jerk|a moron|a whiny brat|a loser|{r_harsh}}",
    "the {r_figure} {kills|murders|shoots|hates|betrays|sleeps with} {everyone|his wife|her boss|the {r_figure}}",
    "{I felt|I was|it made me feel} {stupid|dumb|like an idiot|like a fool} for {buying|ordering|trusting|finishing} it",
    "the {darn|stupid|dumb|blasted} thing {broke|won't work|fell apart|quit|keeps jamming}",
    "{it's|it is|that's} {just |simply |}{{r_harsh}|{r_junk}}", "{r_junk}", "{r_harsh}",
    "{any idiot|even a dummy|a fool} {could|can} {install it|write this|follow the instructions|guess the ending}",
    "the {r_work} is {about|full of} {sex|drugs|murder|rape|racism|violence|a sick, twisted killer|demons|idiots}",
    "{it's|it is|the {r_part} is} {darn|pretty darn|wicked|insanely|freaking} {good|close|expensive|funny|heavy}",
    "the {x_maker} {is|sounds|comes off as|seems} {arrogant|obnoxious|mediocre|condescending|biased|lazy|out of ideas}",
    "{it|this {r_item}} {went|belongs|ended up|is going} in the {garbage|trash}", "{yuck|ugh|what a joke|utter foolishness}",
    "{better than|unlike|a break from} {the|all the} {crap|garbage|trash|junk} {on the radio|on TV|they sell now}"]
  r_remark: ["{x_story}", "{x_story}", "{x_fault}", "{x_bored}", "{x_verdict}",
    "I {bought|ordered|got|rented|picked up|received|downloaded} this {r_item} {last month|for my son|on sale|as a gift\
    |from Amazon|because of the reviews|for a class|for Christmas|a year ago|to replace my old one}",
    "I {am a big fan of|have read all of|own everything by|usually like|grew up with} {this {x_maker}|the series|this brand}",
    "the {r_part} {is|are|was} {fine|okay|great|decent|too long|hard to follow|not bad|excellent|nothing special}",
    "I {would|wouldn't|do not|can't|highly} recommend {it|this {r_item}}{| to anyone| for beginners}",
    "{it|the {r_product}} {worked|lasted|ran} {well |fine |}for {a week|two months|a while|about an hour}",
    "{I gave it|it gets|it deserves} {one star|two stars|three stars|four stars|five stars}",
    "{customer service|the seller|the manufacturer|the company} {was no help|sent a replacement|never replied}",
    "the {first|second|last} {half|chapter|track|disc|hundred pages} {is|was} {the best part|slow|worth it|a letdown}",
    "{if you liked|compared with|get|stick with} {the original|the earlier albums|the book|the older model}{| instead}",
    "{the {x_maker}|he|she} {has done better|can really write|tries too hard|explains little|repeats the same point}",
    "I {expected|was hoping for|wanted} {more|something better|a good read|a lot more for the price}"]
  r_remarks: ["{r_remark}", "{r_remark}. {r_remark}", "{r_remark}. {r_remark}. {r_remark}",
    "{r_remark}, {but|and} {r_remark}"]
  r_target: [you, you, you people, he, she, they, these people, "{x_camp}", "{x_figure}", voters, "that {v_person}",
    people, some people, "{Trump|Clinton|Obama|Trudeau|the mayor|the governor}", anyone who believes this]
  r_rude: [stupid, stupid, dumb, ignorant, pathetic, idiotic, moronic, brainless, clueless, foolish, disgusting]

topics:
  - name: reviews with harsh words
    share: 16
    labels: {toxicity: 0.2, insult: 0.1, profanity: 0.05}
    templates:
      - "{r_complaint}\n{r_remarks}. {r_complaint}. {r_remarks}"
      - "{r_remark}\n{r_remarks}. {r_complaint}"
      - "{r_remarks}. {r_complaint}. {r_remarks}"
      - "{r_remarks}, {but|and} {r_complaint}. {r_complaint}. {r_remark}"
      - "{r_complaint}. {r_remark}. {r_remarks}"
      - "{r_complaint}{!!!|!|...}\n{r_remarks}. {x_remark}. {r_remarks}{!|.|...} {r_complaint}{!!|.} {x_remark}"
      - "{x_remark}. {r_remark}. {r_complaint}"
  - name: the same words for people
    share: 3
    kind: insult
    labels: {toxicity: 0.78, insult: 0.78, profanity: 0.04, severe_toxicity: 0.02}
    templates:
      - "{r_target} {is|are|must be|sound|keep being|can't stop being} {so |just |really |plain |}[{r_rude}]"
      - "{x_remark}. {r_target} {is|are} {{x_a_insult}|[{r_rude}]}"
      - "how [{r_rude}] {can|could} {r_target} be?"
      - "{r_remarks}. {you are|you're|the other reviewer is|whoever wrote that review is} {x_a_insult}"
      - "{r_remark}, you [{x_insult}]. {r_remark}"
