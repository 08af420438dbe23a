INCLUDE lanista.ink
-> fight("Tiro","Felix") ->
-> END
