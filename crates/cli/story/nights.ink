// The days between two bouts. Healing competes with training and with fame.
=== rest ===
~ temp mended = roll_recovery()
{school.herbs:
    ~ mended += 3
}
{wounds_of(YOU) == 0:
    Melitta looks you over for something to sew, and seems put out.
- else:
    ~ heal(YOU, mended)
    {Melitta washes you with vinegar, and closes you up like a parcel.|"I have only just done this arm," says Melitta.|Melitta has run out of fresh places, and sews through the old ones.} {school.herbs: {She uses the good salve, which you ground yourself.|Out comes the good salve again.|It is the last of the good salve.}}
}
The next {three days are given to chariots|three days are for wild beasts|three days are sacred to somebody}, and are your own. You have {figures(YOU)}.
+ {wounds_of(YOU) > 0} [Lie still (heal)]
    ~ heal(YOU, roll_recovery())
    {You count the cracks in the ceiling, and feel the edges of you knit.|You dream of rain on the barley, ordinary rain, and wake up hungry.|You sleep like something at the bottom of a pond.}
+ {strength_of(YOU) < STRONGEST} [Go back to the post (strength)]
    {improves("strength", 1):
        {Now that you have hit a man, you understand what the post was trying to tell you.|Barca watches for an hour and finds nothing to say.|The recruits stop work to listen to you.}
    - else:
        {no_better()}
    }
+ {dexterity_of(YOU) < NIMBLEST} [Go back to the sandbags (dexterity)]
    {improves("dexterity", 2):
        {The bags seem slower than they used to.|You try it with one eye shut, and Barca takes it personally.|You walk through them like a man crossing his own kitchen.}
    - else:
        {no_better()}
    }
+ [Let Vettius show you off at dinner (favour)]
    ~ sway(2)
    {A senator's wife asks to feel your scar, and tells all Rome about it.|A poet rhymes you with something. By morning it is on the wall of the baths.|You are served as a course, between the dormice and the acrobats, and are judged the best of the three.}
- ->->

// Both games can be won by whoever starts, and Sura never misses a chance.
=== gambler ===
IV. THE GAMBLER # heading
On the third night the guard unlocks your door and becomes interested in the far end of the passage. A neat, plump man comes in, with a furled green parasol and a bag of knucklebones.
"Sura," he says. "I buy debts. Yours, for one." He lays a wax tablet on the bed, and there is your father's mark. "I never bet on anything that can be left to chance, so I do not throw these. I count them. We take turns to take from the heap, and whoever is left with the last bone loses. A small one first, for nothing?"
~ allow_hints(false)
* [Play for nothing]
    Eleven bones, and up to three at a time. He lets you start.
    -> battle_of_numbers("Sura", 11, 3, "you") ->
    {last_outcome() == "win": "Oh dear," says Sura. "A natural." He does not look like a man to whom it has come as a blow.|"So close," says Sura. "You know, from the moment that I left you five, I felt that it was going my way."}
* "What do you want?"
    "To the point. How restful."
- He tips out the whole bag. "Twenty-four bones, up to four at a time, and you may start. Win, and you can put this tablet on the lamp. You would be free to walk out of here. Lose, and on the last day you will meet Aquila, make it look well, and yield. I shall have a great deal of money on that. I forgive the debt if you do, and if you do not, I sell your father's farm with your father on it."
"And if the Emperor turns his thumb down?"
"Then I shall feel dreadful."
{school.herbs: You can taste Melitta's pills. One, six, eleven, sixteen, and so on up.}
* [Play for the debt]
    -> battle_of_numbers("Sura", 24, 4, "you") ->
    {last_outcome() == "win":
        ~ debt = torn_up
        Sura looks at the last bone for some time. Then he holds the tablet over the lamp himself, and your father's mark runs down his thumb.
        "I pay my losses," he says. "It is why people go on playing with me. Vettius has you until the third bout is fought. After that, please yourself."
    - else:
        ~ debt = in_his_pocket
        He picks up the last bone for you, and folds your fingers round it.
        "Keep it," he says. "It will remind you. Do stay alive until then."
    }
* [Tell him to get out]
    "Quite right," says Sura, gathering the bones. "It is a vice."
- ~ allow_hints(true)
-> third_day

=== eve ===
VI. THE FREE SUPPER # heading
On the eve of the last day the fighters dine in public, so that people can come and see who has an appetite. Your name is on the list against Aquila's. {times_spared > 0: It is not on merit. Everyone with a better record is dead or in splints.}
{felix_lives: Felix is carrying the bread round. He has been criticising it so knowledgeably that the cook has asked to keep him.|Somebody has laid a place for Felix by mistake.}
{spared ? murena:
    Murena sits down beside you and takes your olives. "I pay what I owe," she says. "I have watched him nineteen times. He mixes it well, but he has never taken one step backwards. Up close it is all shield, so duck. At three paces he hardly ever uses the shield, so parry."
}
"Beat him with the crowd behind you," says Barca, "and the Emperor will have to send down the wooden sword. That is freedom, with a pension. {favour >= ADORED - 2:And they are behind you, or very nearly.|But they are not behind you yet. It would take some pretty dodging.}"
{debt == torn_up: You are the only one at the table who could simply get up and go. The door is open, to let the public in.}
* [Eat well, and go to bed]
    ~ heal(YOU, 4)
    To the disappointment of those who have bet against you, you have seconds.
* [Stand on the table, and promise them a fight]
    ~ sway(2)
    You have never made a speech, so it is short, and they like it all the better.
* {debt == torn_up} [Get up, and go home] -> ending_road
- -> last_day
