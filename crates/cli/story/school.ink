=== sold ===
CIRCUS MAXIMUS # heading
Your father borrowed four thousand sesterces against the harvest, and then it hailed.
So here you are in Rome, in a yard that smells of liniment, while a lanista named Vettius looks at your teeth. He has hired you from the man who holds the debt. He does not ask your name. Every new man is Tiro, the recruit, until he has lasted long enough to be worth the trouble of another.
"The amphitheatre is shut for repairs," he says, "so the Emperor's games will be in the Circus. Four bouts, before a hundred and fifty thousand people. What did you do at home?"
* "I carried sacks at the mill."
    ~ train(YOU, "strength", 1)
    He pinches your shoulder, and adds something to your price.
* "I herded goats on the crags."
    ~ train(YOU, "dexterity", 3)
    He flicks a coin at your face. You catch it. He makes you give it back.
* "I dug ditches, in all weathers."
    ~ train(YOU, "constitution", 3)
    "Good. They like one who takes a while."
- -> school

=== school ===
I. THE SCHOOL # heading
The trainer is called Barca. He has one eye, and thirty-one wins that he never mentions. He gives you a wooden sword and a shield like a door.
"Six things a man can do," he says. "Bash with the shield, when you can smell his breath. Stab, from three paces, because a sword needs room. Duck his bash. Parry his stab. Close. Retreat. You pick, he picks, and neither of you sees until it is too late. A dodge that works hurts him instead. The wrong dodge is just a way of standing still."
"And how do I know which he will pick?"
"Everybody has a habit. That is the seventh thing, and the only one I get paid for."
- (week)
{Three weeks remain before the games|Two weeks remain|One week remains}. You have {figures(YOU)}.
+ {strength_of(YOU) < STRONGEST} [Hack at the post (strength)]
    {improves("strength", 1):
        {The post is oak, and has outlasted nine hundred recruits. By the sixth day you have made a dent that you can call your own.|Barca gives you a sword with lead in it. You stop being able to lift your spoon, and then you start again.|On the last evening the post splits. Vettius puts it on your bill.}
    - else:
        {no_better()}
    }
+ {dexterity_of(YOU) < NIMBLEST} [Stand under the swinging sandbags (dexterity)]
    {improves("dexterity", 2):
        {There are five bags, and Barca has a cord to each. You learn to watch his shoulder and not the bag.|He starts to lie with his shoulder. You learn to watch his feet.|He has to send for a second man to help with the cords.}
    - else:
        {no_better()}
    }
+ [Run the Aventine in armour (constitution)]
    {improves("constitution", 3):
        {Up by the granaries and down by the fish market, on barley and beans. You are sick in some historic places.|The fishwives have started timing you.|You reach the top and find that you have breath left to admire the view.}
    - else:
        {no_better()}
    }
* (herbs) [Grind herbs for the surgeon]
    Melitta has sewn up everyone in the school, and thinks little of any of them. While the pots boil she plays a game with pills: you take turns to take one, two or three from a heap, and whoever must take the last one swallows it. You swallow a great many.
    "Think backwards," she says at last. "You want to leave me one. So before that, leave me five: whatever I take, you make it up to four. Before that, nine. Then thirteen. And if we could take up to four at a time?"
    * * "One, five, nine, just the same."
        "Swallow." You do. "The step is one more than the most you can take. One, six, eleven, sixteen."
    * * "One, six, eleven, sixteen."
        "Well," she says. "I shall use the fine needle on you."
    - - You have made a friend of the person who will be holding your insides.
- {week < 3: -> week}
-> sparring

=== sparring ===
The bunk above yours belongs to Felix, a baker's son who signed on of his own free will, to impress a girl who has since married a baker. On the last morning Barca pairs you off with wooden swords.
"No hard feelings," says Felix. "I stab, mostly. I thought I should tell you."
"If you are lost, ask me for a hint," says Barca. "I shall be at the gate for every bout that they let me."
-> fight(YOU, "Felix") ->
{last_outcome():
- "win": "That was very good," says Felix, from the ground. "Was it good? It felt good from here."
- "loss": Felix is appalled, and fetches you water. "He told you what he would do," says Barca. "He told you in words. Parry it."
- "yield": "Practising that, are we?" says Barca. "Do it late, when they can see that you have bled for them. Done early, it is the last thing you do."
- "draw": "Lovely," says Barca. "When is the wedding?"
- else: You knock each other flat in the same instant. Barca closes his eye for a while.
}
~ heal(YOU, 100)
~ heal("Felix", 100)
"Wood leaves bruises," he says. "From tomorrow it is iron, and what you get in one bout you take into the next. And mind the crowd. They like blows, they love a dodge, and they hate to see your back. The day you are lying on the sand, they are all the armour you have."
+ [Sleep, if you can]
- -> first_day
