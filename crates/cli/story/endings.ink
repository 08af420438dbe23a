=== ending_wooden_sword ===
It begins in the top row and comes down the tiers like a rockfall: "The sword! The sword!" No emperor has lasted long by pretending not to hear that.
A boy brings it out on a cushion. It is only wood, the twin of the one that Barca gave you on the first day. With it go your freedom and a purse{debt != torn_up: that covers four thousand sesterces with a good deal over}.
{debt == in_his_pocket: In the second row a green parasol is lying on an empty seat. Sura has creditors of his own, and a short start on them. He will not be selling any farms.}
The herald bends down to ask what name he should announce. It takes you a moment to remember.
{felix_lives: Felix cries so much that he has to be helped from the ground.|On your way out of Rome you pay a mason for a small stone. FELIX, it says. HE STABBED, MOSTLY.}
-> the_end("The Wooden Sword")

=== ending_two_swords ===
The shout is for both of you, and it does not stop. The Emperor tries waiting, and tries frowning. Then he says something over his shoulder, and there is a delay while somebody looks for a second wooden sword.
You and Aquila leave by the Gate of Life, holding each other up. {debt != torn_up: He hears about the debt on the way, and pays it out of what he has on him.}
"Forty-one bouts," he says, "and that is the first one that I have enjoyed. Do you know anything about keeping bees?"
-> the_end("Two Swords")

=== ending_free_champion ===
They cheer, but it is the cheer for a result, and it dies away. No wooden sword comes down. Vettius is already telling somebody what you will cost next season.
You let him finish. Then you tell him about the tablet and the lamp, hand him your shield, and name your own price.
He calls you several things, and pays it. You fight twice a year, for whom you like, and the farm has a new roof that would stop any hail in Italy.
-> the_end("Your Own Price")

=== ending_lamps ===
They cheer, but it is the cheer for a result, and it dies away. You have beaten their darling without making them love you. The Emperor sends down a palm branch, and goes back to his letters.
{debt == in_his_pocket: Sura is as good as his word. The farm is sold by the autumn, and it takes all your prize money to buy your father a room over a laundry.|The prize money goes to Sura, who says that it very nearly covers the interest.}
You get Aquila's cell, which has a window. By spring the lamps have your face on them, or at any rate the same face with your name. Each year there is a new boy across the ring, and you nod to him like a colleague.
-> the_end("The Face on the Lamps")

=== ending_parasol ===
Sura comes to the infirmary with grapes, and the tablet. He has made two hundred thousand sesterces, and lets you do the melting.
So you are free, and the farm is safe, and that is what you came for. Barca was not at the gate, but he has listened to a great many fights, and he knows what one sounds like when it is sold. He does not come to see you off.
At home they ask whether you could have beaten the great Aquila. You keep a knucklebone on the shelf, and say that you do not know.
-> the_end("The Green Parasol")

=== ending_trainer ===
{wounds_of(YOU) > 0:Melitta does what she can, but the knee will never take a fighter's weight again.|There is not a scratch on you, and nobody will ever pay to see you again.} You are lying there working out what Vettius does with such people when Barca sits down on the bed.
"My eye is going," he says. "The other one. I need somebody to tell me what the recruits are doing wrong, and you have done most of it."
{debt:
- torn_up: You are free to say no, which is why you say yes.
- in_his_pocket: Sura did not get the finish that he ordered, but he did not lose by it, so he leaves the farm alone and doubles the debt. It will take twenty years of wages.
- else: There is a wage. The debt will take eleven years of it, but they are years that you will have.
}
In the spring a cart brings six frightened boys. {felix_lives: Felix gives each of them a roll.} You hand the first a wooden sword. "Six things a man can do," you say.
-> the_end("The Seventh Thing")

=== ending_road ===
Nobody stops you. Barca looks up from his plate, and moves his stool to let you by.
By sunrise you are at the ninth milestone. Some time after noon a sound comes over the fields behind you, very faint, like a shell held to the ear. It is a hundred and fifty thousand people, shouting for somebody else.
You stand until it stops. Then you go on, because it is four days' walk, and there is the barley to get in.
-> the_end("The Ninth Milestone")

=== ending_thumb ===
The thumb turns down.
Barca taught you this too, on a wet afternoon when there was nothing else to do: kneel up, hold the other's knee, and keep your chin out of the way. You get it right first time.
{debt == torn_up: The farm is safe, at least. You saw to that.|By the terms of the hire, Vettius must now pay your full price, and so the debt is cleared.} {felix_lives: Felix pays for the stone. He has found out your real name, and it is spelled nearly right.|They put you next to Felix. He has the upper place, as before.}
-> the_end("The Emperor's Thumb")

=== the_end(name) ===
THE END: {name} # heading
This is one of eight endings.
-> END
