S My grandmother grows vegetables in her garden .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I prefer to walk when the weather is good .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Our lessons start in eight o'clock in Mondays .
A 3 4|||Prep|||at|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||on|||REQUIRED|||-NONE-|||0

S The number of cars are growing very quick .
A 4 5|||SVA|||is|||REQUIRED|||-NONE-|||0
A 7 8|||Form|||quickly|||REQUIRED|||-NONE-|||0

S Some people work at night and sleep during the day .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I could n't hear the teacher from the back of the room .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Our school has buy twenty new computer .
A 3 4|||Form|||bought|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||computers|||REQUIRED|||-NONE-|||0

S Yesterday I wait for the bus for a hour .
A 2 3|||Tense|||waited|||REQUIRED|||-NONE-|||0
A 7 8|||Det|||an|||REQUIRED|||-NONE-|||0

S I was too tired to finish the book .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It often snows here on january .
A 4 5|||Prep|||in|||REQUIRED|||-NONE-|||0
A 5 6|||Case|||January|||REQUIRED|||-NONE-|||0

S She get up early and never arrive late .
A 1 2|||SVA|||gets|||REQUIRED|||-NONE-|||0
A 6 7|||SVA|||arrives|||REQUIRED|||-NONE-|||0

S Farmers need rain to grow food .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I think , that trains are better than buses .
A 2 3|||Punct||||||REQUIRED|||-NONE-|||0

S Some people does n't care of nature .
A 2 3|||SVA|||do|||REQUIRED|||-NONE-|||0
A 5 6|||Prep|||about|||REQUIRED|||-NONE-|||0

S Reading helps me to relax after work .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The river in my town are full with rubbish .
A 5 6|||SVA|||is|||REQUIRED|||-NONE-|||0
A 7 8|||Prep|||of|||REQUIRED|||-NONE-|||0

S We buy some breads at the market yesterday .
A 1 2|||Tense|||bought|||REQUIRED|||-NONE-|||0
A 3 4|||Num|||bread|||REQUIRED|||-NONE-|||0

S we usually have lunch on one o'clock .
A 0 1|||Case|||We|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||at|||REQUIRED|||-NONE-|||0

S There is thirty student in our class .
A 1 2|||SVA|||are|||REQUIRED|||-NONE-|||0
A 3 4|||Num|||students|||REQUIRED|||-NONE-|||0

S I have learn many new word this year .
A 2 3|||Form|||learned|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||words|||REQUIRED|||-NONE-|||0

S We was very exciting about the party .
A 1 2|||SVA|||were|||REQUIRED|||-NONE-|||0
A 3 4|||Form|||excited|||REQUIRED|||-NONE-|||0

S My father reads the newspaper after breakfast .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The shops in my street closes early on sundays .
A 5 6|||SVA|||close|||REQUIRED|||-NONE-|||0
A 8 9|||Case|||Sundays|||REQUIRED|||-NONE-|||0

S We can save water by take shorter showers .
A 5 6|||Form|||taking|||REQUIRED|||-NONE-|||0

S People throw away too many plastic bag .
A 6 7|||Num|||bags|||REQUIRED|||-NONE-|||0

S The computers in the library are old and slow .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I do n't agree to my boss about the new plan .
A 4 5|||Prep|||with|||REQUIRED|||-NONE-|||0

S Traffic is serious problem in many country .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||countries|||REQUIRED|||-NONE-|||0

S You should to learn a few words of the language before you go .
A 2 3|||Form||||||REQUIRED|||-NONE-|||0

S Fresh fruit is expensive in the winter .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Climate change is problem for whole world .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0
A 5 5|||Det|||the|||REQUIRED|||-NONE-|||0

S Parents worry for the games that thier children play .
A 2 3|||Prep|||about|||REQUIRED|||-NONE-|||0
A 6 7|||Spell|||their|||REQUIRED|||-NONE-|||0

S Our team win three match last month .
A 2 3|||Tense|||won|||REQUIRED|||-NONE-|||0
A 4 5|||Num|||matches|||REQUIRED|||-NONE-|||0

S We had fish and rice for lunch yesterday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S my first job is in a small shop , and I left it after a year .
A 0 1|||Case|||My|||REQUIRED|||-NONE-|||0
A 3 4|||Tense|||was|||REQUIRED|||-NONE-|||0

S My computer is five year old , but it still work well .
A 4 5|||Num|||years|||REQUIRED|||-NONE-|||0
A 10 11|||SVA|||works|||REQUIRED|||-NONE-|||0

S Last night I watch a interesting film about robots .
A 3 4|||Tense|||watched|||REQUIRED|||-NONE-|||0
A 4 5|||Det|||an|||REQUIRED|||-NONE-|||0

S They lived happy in the village for many year .
A 2 3|||Form|||happily|||REQUIRED|||-NONE-|||0
A 8 9|||Num|||years|||REQUIRED|||-NONE-|||0

S As a result many animals loses their homes .
A 3 3|||Punct|||,|||REQUIRED|||-NONE-|||0
A 5 6|||SVA|||lose|||REQUIRED|||-NONE-|||0

S If you want to be succesful , you must work hard .
A 5 6|||Spell|||successful|||REQUIRED|||-NONE-|||0

S For instance you can try new food and meet new people .
A 2 2|||Punct|||,|||REQUIRED|||-NONE-|||0

S Fast food are bad for our health .
A 2 3|||SVA|||is|||REQUIRED|||-NONE-|||0

S He stop smoking three years ago .
A 1 2|||Tense|||stopped|||REQUIRED|||-NONE-|||0

S The new road has made the journey much shorter .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The girl who sit next to me come from small village .
A 3 4|||SVA|||sits|||REQUIRED|||-NONE-|||0
A 7 8|||SVA|||comes|||REQUIRED|||-NONE-|||0
A 9 9|||Det|||a|||REQUIRED|||-NONE-|||0

S It 's better to repair old things than to buy new ones .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S People who exercises every day , usually live longer .
A 2 3|||SVA|||exercise|||REQUIRED|||-NONE-|||0
A 5 6|||Punct||||||REQUIRED|||-NONE-|||0

S Students can learn a lot from a summer job .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I never buy things that I do n't need .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Public transport in my town are cheap and clean .
A 5 6|||SVA|||is|||REQUIRED|||-NONE-|||0

S This books is too difficult for me .
A 1 2|||Num|||book|||REQUIRED|||-NONE-|||0

S I did n't understand the question , so I asked the teacher .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It 's important to be on time for work .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Could you tell me where the station is .
A 8 9|||Punct|||?|||REQUIRED|||-NONE-|||0

S She do n't like talk on the phone .
A 1 2|||SVA|||does|||REQUIRED|||-NONE-|||0
A 4 5|||Form|||talking|||REQUIRED|||-NONE-|||0

S Technology have changed our lives in many way .
A 1 2|||SVA|||has|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||ways|||REQUIRED|||-NONE-|||0

S There are n't many shops in our village .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Learning a new language take a long time .
A 4 5|||SVA|||takes|||REQUIRED|||-NONE-|||0

S My parents do n't like long journeys .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The lack for water is a big problem for farmers .
A 2 3|||Prep|||of|||REQUIRED|||-NONE-|||0

S On the other hand the internet can be dangerus for children .
A 4 4|||Punct|||,|||REQUIRED|||-NONE-|||0
A 8 9|||Spell|||dangerous|||REQUIRED|||-NONE-|||0

S I have two brother and one sister .
A 3 4|||Num|||brothers|||REQUIRED|||-NONE-|||0

S A good teacher can change the life of a child .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We had too much luggages for one taxi .
A 4 5|||Num|||luggage|||REQUIRED|||-NONE-|||0

S However money is not only reason to work .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||the|||REQUIRED|||-NONE-|||0

S The streets are very quiet at night .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S To sum up sport is good for the body and the mind .
A 3 3|||Punct|||,|||REQUIRED|||-NONE-|||0

S It was a exciting game , and we enjoy it very much .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 8 9|||Tense|||enjoyed|||REQUIRED|||-NONE-|||0

S We do n't have enought money for a new car .
A 4 5|||Spell|||enough|||REQUIRED|||-NONE-|||0

S Students should not use their phones in class .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I usually have bread and tea for breakfast .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It rain a lot last april .
A 1 2|||Tense|||rained|||REQUIRED|||-NONE-|||0
A 5 6|||Case|||April|||REQUIRED|||-NONE-|||0

S She sing very beautiful in the school choir .
A 1 2|||SVA|||sings|||REQUIRED|||-NONE-|||0
A 3 4|||Form|||beautifully|||REQUIRED|||-NONE-|||0

S My brother eats very quick when he is hungry .
A 4 5|||Form|||quickly|||REQUIRED|||-NONE-|||0

S He is always looking his phone during dinner .
A 4 4|||Prep|||at|||REQUIRED|||-NONE-|||0

S We could n't find a place to park becouse the street was full .
A 8 9|||Spell|||because|||REQUIRED|||-NONE-|||0

S The concert starts at eight o'clock .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She is good at work with other people .
A 4 5|||Form|||working|||REQUIRED|||-NONE-|||0

S Men and woman should get same pay .
A 2 3|||Num|||women|||REQUIRED|||-NONE-|||0
A 5 5|||Det|||the|||REQUIRED|||-NONE-|||0

S I like listening music in my free time .
A 3 3|||Prep|||to|||REQUIRED|||-NONE-|||0

S I would like to work with children .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We sleep in a tent for three night last summer .
A 1 2|||Tense|||slept|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||nights|||REQUIRED|||-NONE-|||0

S He is responsible of ten workers in the office .
A 3 4|||Prep|||for|||REQUIRED|||-NONE-|||0

S My boss speak french very well .
A 2 3|||SVA|||speaks|||REQUIRED|||-NONE-|||0
A 3 4|||Case|||French|||REQUIRED|||-NONE-|||0

S Energy from the sun are clean and cheaply .
A 4 5|||SVA|||is|||REQUIRED|||-NONE-|||0
A 7 8|||Form|||cheap|||REQUIRED|||-NONE-|||0

S There is a big different between a letter and an email .
A 4 5|||Form|||difference|||REQUIRED|||-NONE-|||0

S The wether is getting hotter every year .
A 1 2|||Spell|||weather|||REQUIRED|||-NONE-|||0

S Many people drives too fast near our school .
A 2 3|||SVA|||drive|||REQUIRED|||-NONE-|||0

S Yesterday we have a exam in the morning .
A 2 3|||Tense|||had|||REQUIRED|||-NONE-|||0
A 3 4|||Det|||an|||REQUIRED|||-NONE-|||0

S Many people spends their free time watch television .
A 2 3|||SVA|||spend|||REQUIRED|||-NONE-|||0
A 6 7|||Form|||watching|||REQUIRED|||-NONE-|||0

S It is posible to work from home with a computer .
A 2 3|||Spell|||possible|||REQUIRED|||-NONE-|||0

S She decided changing her job after five year .
A 2 3|||Form|||to change|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||years|||REQUIRED|||-NONE-|||0

S There was no rain for three months last summer .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Trees make the streets cooler in the summer .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Many people wants to have their own buisness .
A 2 3|||SVA|||want|||REQUIRED|||-NONE-|||0
A 7 8|||Spell|||business|||REQUIRED|||-NONE-|||0

S I buy this camera last year , and i still use it .
A 1 2|||Tense|||bought|||REQUIRED|||-NONE-|||0
A 8 9|||Case|||I|||REQUIRED|||-NONE-|||0

S We took the wrong train and arrived very late .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My friend send me a message every morning .
A 2 3|||SVA|||sends|||REQUIRED|||-NONE-|||0

S The internet is useful tool for learn languages .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0
A 6 7|||Form|||learning|||REQUIRED|||-NONE-|||0

S I think government should do more to stop pollution .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0

S He have two job because his rent is high .
A 1 2|||SVA|||has|||REQUIRED|||-NONE-|||0
A 3 4|||Num|||jobs|||REQUIRED|||-NONE-|||0

S Breakfast is first meal of the day .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0

S Some children learn faster than others .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Most people in my town go to work by car .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Twenty years ago , people write more letters .
A 5 6|||Tense|||wrote|||REQUIRED|||-NONE-|||0

S These game are very popular between young people .
A 1 2|||Num|||games|||REQUIRED|||-NONE-|||0
A 5 6|||Prep|||among|||REQUIRED|||-NONE-|||0

S I turn off my phone before I go to bed .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I make a lot of mistake in my last essay .
A 1 2|||Tense|||made|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||mistakes|||REQUIRED|||-NONE-|||0

S If the buses were cheaper , more people would use them .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I like the city because there is always something to do .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I want to be teacher in future .
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0
A 6 6|||Det|||the|||REQUIRED|||-NONE-|||0

S I have known my best friend since we were five .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S At the begining , I was not good in tennis .
A 2 3|||Spell|||beginning|||REQUIRED|||-NONE-|||0
A 8 9|||Prep|||at|||REQUIRED|||-NONE-|||0

S I enjoy to read books about diffrent countries .
A 2 4|||Form|||reading|||REQUIRED|||-NONE-|||0
A 6 7|||Spell|||different|||REQUIRED|||-NONE-|||0

S My friend gave me some good advices about the exam .
A 6 7|||Num|||advice|||REQUIRED|||-NONE-|||0

S I have worked here from last September , and I like it .
A 4 5|||Prep|||since|||REQUIRED|||-NONE-|||0

S Doctors and nurses works very long hour .
A 3 4|||SVA|||work|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||hours|||REQUIRED|||-NONE-|||0

S Our class is going to the museum on Friday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My sister wants to be a nurse .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I think the lake was clean until I saw it last summer .
A 1 2|||Tense|||thought|||REQUIRED|||-NONE-|||0

S Everyone can do something to help the environment .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She became a very success doctor .
A 4 5|||Form|||successful|||REQUIRED|||-NONE-|||0

S He does n't earn much , but he loves his job .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Teachers have a very stress job .
A 4 5|||Form|||stressful|||REQUIRED|||-NONE-|||0

S I do n't have time to cook during the week .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Of course parents wants the best for their children .
A 2 2|||Punct|||,|||REQUIRED|||-NONE-|||0
A 3 4|||SVA|||want|||REQUIRED|||-NONE-|||0

S These shoe is too small for me .
A 1 2|||Num|||shoes|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||are|||REQUIRED|||-NONE-|||0

S I borrow some money from my sister yesterday .
A 1 2|||Tense|||borrowed|||REQUIRED|||-NONE-|||0

S Young people spends too much money in clothes .
A 2 3|||SVA|||spend|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||on|||REQUIRED|||-NONE-|||0

S the air in the village is more cleaner than in the city .
A 0 1|||Case|||The|||REQUIRED|||-NONE-|||0
A 6 7|||Form||||||REQUIRED|||-NONE-|||0

S When I came to home , my father is cooking dinner .
A 3 4|||Prep||||||REQUIRED|||-NONE-|||0
A 8 9|||Tense|||was|||REQUIRED|||-NONE-|||0

S This is simple way to saving energy .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||save|||REQUIRED|||-NONE-|||0

S Cars have a bad affect to the air in our cities .
A 4 5|||Spell|||effect|||REQUIRED|||-NONE-|||0
A 5 6|||Prep|||on|||REQUIRED|||-NONE-|||0

S Houses in the centre costs a lot of money .
A 4 5|||SVA|||cost|||REQUIRED|||-NONE-|||0

S Wild animals should not lives in small cages .
A 4 5|||Form|||live|||REQUIRED|||-NONE-|||0

S We should turn off the lights when we leave a room .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The noise from the cars make it dificult to sleep .
A 5 6|||SVA|||makes|||REQUIRED|||-NONE-|||0
A 7 8|||Spell|||difficult|||REQUIRED|||-NONE-|||0

S My friends and i often study together .
A 3 4|||Case|||I|||REQUIRED|||-NONE-|||0

S We always have dinner together at home .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I did n't have a phone until I was fifteen .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The train leave in seven o'clock every day .
A 2 3|||SVA|||leaves|||REQUIRED|||-NONE-|||0
A 3 4|||Prep|||at|||REQUIRED|||-NONE-|||0

S Children should drink milk instead of coffee .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My little brother is learning to read .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Tourists bring money to small towns .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I have never been at spain , but I want to go there .
A 4 5|||Prep|||to|||REQUIRED|||-NONE-|||0
A 5 6|||Case|||Spain|||REQUIRED|||-NONE-|||0

S Cooking at home is cheaper than eating in a restaurant .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Every students need a quiet place to study .
A 1 2|||Num|||student|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||needs|||REQUIRED|||-NONE-|||0

S I bought some present to my family at the airport .
A 3 4|||Num|||presents|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||for|||REQUIRED|||-NONE-|||0

S It is difficult to find a job without experiences .
A 8 9|||Num|||experience|||REQUIRED|||-NONE-|||0

S His parents were angry to him because he tell a lie .
A 4 5|||Prep|||with|||REQUIRED|||-NONE-|||0
A 8 9|||Tense|||told|||REQUIRED|||-NONE-|||0

