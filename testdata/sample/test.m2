S You can find a lot of informations in the library .
A 6 7|||Num|||information|||REQUIRED|||-NONE-|||0

S First of all workers needs a safe place to work .
A 3 3|||Punct|||,|||REQUIRED|||-NONE-|||0
A 4 5|||SVA|||need|||REQUIRED|||-NONE-|||0

S My grandfather does n't know how to use a computer .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Professional player earns a lot of money .
A 1 2|||Num|||players|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||earn|||REQUIRED|||-NONE-|||0

S Computers are very usefull for students and teacher .
A 3 4|||Spell|||useful|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||teachers|||REQUIRED|||-NONE-|||0

S Travelling by train is slower than flying .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S One of my teacher live near my house .
A 3 4|||Num|||teachers|||REQUIRED|||-NONE-|||0
A 4 5|||SVA|||lives|||REQUIRED|||-NONE-|||0

S For example my school have no computers .
A 2 2|||Punct|||,|||REQUIRED|||-NONE-|||0
A 4 5|||SVA|||has|||REQUIRED|||-NONE-|||0

S Some schools do n't give homework at all .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My parents want me to go to university .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I had headache , so I go to bed early .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0
A 6 7|||Tense|||went|||REQUIRED|||-NONE-|||0

S We need to find solusion to this problem soon .
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||solution|||REQUIRED|||-NONE-|||0

S It was a amazing trip , and I take many photos .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 8 9|||Tense|||took|||REQUIRED|||-NONE-|||0

S I often go swimming with my friends .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My grandmother keep all her photo in a old box .
A 2 3|||SVA|||keeps|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||photos|||REQUIRED|||-NONE-|||0
A 7 8|||Det|||an|||REQUIRED|||-NONE-|||0

S This shop sell cheap cloths for children .
A 2 3|||SVA|||sells|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||clothes|||REQUIRED|||-NONE-|||0

S The hotel was clean and confortable .
A 5 6|||Spell|||comfortable|||REQUIRED|||-NONE-|||0

S We should eat more fruit and vegetable .
A 6 7|||Num|||vegetables|||REQUIRED|||-NONE-|||0

S The beach was very dirty after the weekend .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Last summer I work in a restaurant for two month .
A 3 4|||Tense|||worked|||REQUIRED|||-NONE-|||0
A 9 10|||Num|||months|||REQUIRED|||-NONE-|||0

S I took part on music competition at school .
A 3 4|||Prep|||in|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0

S She is best student in our school .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0

S Shopping online save a lot of time .
A 2 3|||SVA|||saves|||REQUIRED|||-NONE-|||0

S I did n't ate anything untill the evening .
A 3 4|||Form|||eat|||REQUIRED|||-NONE-|||0
A 5 6|||Spell|||until|||REQUIRED|||-NONE-|||0

S Although the exam was difficult , but most of us passed it .
A 6 7|||Form||||||REQUIRED|||-NONE-|||0

S The storm destroy many houses last year .
A 2 3|||Tense|||destroyed|||REQUIRED|||-NONE-|||0

S How much books do you read in a year ?
A 1 2|||Form|||many|||REQUIRED|||-NONE-|||0

S My father drive very slow in the rain .
A 2 3|||SVA|||drives|||REQUIRED|||-NONE-|||0
A 4 5|||Form|||slowly|||REQUIRED|||-NONE-|||0

S I eat a apple every day after lunch .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0

S My aunt teach german to young children .
A 2 3|||SVA|||teaches|||REQUIRED|||-NONE-|||0
A 3 4|||Case|||German|||REQUIRED|||-NONE-|||0

S The library is open until nine in the evening .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Our room had wonderful view of the sea .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0

S I usually talk my mother when i am sad .
A 3 3|||Prep|||to|||REQUIRED|||-NONE-|||0
A 6 7|||Case|||I|||REQUIRED|||-NONE-|||0

S We are going the mountains in july .
A 3 3|||Prep|||to|||REQUIRED|||-NONE-|||0
A 6 7|||Case|||July|||REQUIRED|||-NONE-|||0

S I met my best friend in first day of school .
A 5 6|||Prep|||on|||REQUIRED|||-NONE-|||0
A 6 6|||Det|||the|||REQUIRED|||-NONE-|||0

S He feel much better after he had took the medicine .
A 1 2|||Tense|||felt|||REQUIRED|||-NONE-|||0
A 7 8|||Form|||taken|||REQUIRED|||-NONE-|||0

S We arrived to the station ten minute late .
A 2 3|||Prep|||at|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||minutes|||REQUIRED|||-NONE-|||0

S She work in a bank near the station .
A 1 2|||SVA|||works|||REQUIRED|||-NONE-|||0

S I am trying to loose weight before the summer .
A 4 5|||Spell|||lose|||REQUIRED|||-NONE-|||0

S Nobody in my family has a car .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My best friend always helps me when I have a problem .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Children should ask to their parents before they buy a game .
A 3 4|||Prep||||||REQUIRED|||-NONE-|||0

S I hope , that I will find a interesting job .
A 2 3|||Punct||||||REQUIRED|||-NONE-|||0
A 7 8|||Det|||an|||REQUIRED|||-NONE-|||0

S Their are five people in my family .
A 0 1|||Spell|||There|||REQUIRED|||-NONE-|||0

S She has read all the book in her house .
A 5 6|||Num|||books|||REQUIRED|||-NONE-|||0

S I spend three week in Italy last year .
A 1 2|||Tense|||spent|||REQUIRED|||-NONE-|||0
A 3 4|||Num|||weeks|||REQUIRED|||-NONE-|||0

S Walking is good to old people , and it is free .
A 3 4|||Prep|||for|||REQUIRED|||-NONE-|||0

S We arrived to the city late in night .
A 2 3|||Prep|||in|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||at|||REQUIRED|||-NONE-|||0

S My town is famous of it 's old buildings .
A 4 5|||Prep|||for|||REQUIRED|||-NONE-|||0
A 5 7|||Spell|||its|||REQUIRED|||-NONE-|||0

S The news on television are often sad .
A 4 5|||SVA|||is|||REQUIRED|||-NONE-|||0

S For this reason we should buy fewer plastic bottle .
A 3 3|||Punct|||,|||REQUIRED|||-NONE-|||0
A 8 9|||Num|||bottles|||REQUIRED|||-NONE-|||0

S This is one of the oldest building in the city .
A 6 7|||Num|||buildings|||REQUIRED|||-NONE-|||0

S She can speaks three language .
A 2 3|||Form|||speak|||REQUIRED|||-NONE-|||0
A 4 5|||Num|||languages|||REQUIRED|||-NONE-|||0

S We must protect enviroment for our children .
A 3 3|||Det|||the|||REQUIRED|||-NONE-|||0
A 3 4|||Spell|||environment|||REQUIRED|||-NONE-|||0

S I would rather travel with friends than alone .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My brother and I share the same hobbies .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S A good job is not always a well-paid job .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I think that schools should teach children how to cook .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I prefer paper books because they do n't need a battery .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We see a good film at the cinema last saturday .
A 1 2|||Tense|||saw|||REQUIRED|||-NONE-|||0
A 9 10|||Case|||Saturday|||REQUIRED|||-NONE-|||0

S He lose his job when the factory closed .
A 1 2|||Tense|||lost|||REQUIRED|||-NONE-|||0

S Many children eats too much sugar .
A 2 3|||SVA|||eat|||REQUIRED|||-NONE-|||0

S People , can not imagine life without internet .
A 1 2|||Punct||||||REQUIRED|||-NONE-|||0
A 7 7|||Det|||the|||REQUIRED|||-NONE-|||0

S New phones is too expensive for most students .
A 2 3|||SVA|||are|||REQUIRED|||-NONE-|||0

S Many country are trying to reduce polution .
A 1 2|||Num|||countries|||REQUIRED|||-NONE-|||0
A 6 7|||Spell|||pollution|||REQUIRED|||-NONE-|||0

S The last bus leaves before midnight .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Finaly , technology helps doctors to save lives .
A 0 1|||Spell|||Finally|||REQUIRED|||-NONE-|||0

S Our town needs more parks for children .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Travelling help us to understand other culture .
A 1 2|||SVA|||helps|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||cultures|||REQUIRED|||-NONE-|||0

S He wants to studying at an university in the city .
A 3 4|||Form|||study|||REQUIRED|||-NONE-|||0
A 5 6|||Det|||a|||REQUIRED|||-NONE-|||0

S Everyone in my family like music .
A 4 5|||SVA|||likes|||REQUIRED|||-NONE-|||0

S The lesson was so bored that I fall asleep .
A 4 5|||Form|||boring|||REQUIRED|||-NONE-|||0
A 7 8|||Tense|||fell|||REQUIRED|||-NONE-|||0

S I searched the answer online , but I could n't found it .
A 2 2|||Prep|||for|||REQUIRED|||-NONE-|||0
A 10 11|||Form|||find|||REQUIRED|||-NONE-|||0

S I want to travelling around world .
A 3 4|||Form|||travel|||REQUIRED|||-NONE-|||0
A 5 5|||Det|||the|||REQUIRED|||-NONE-|||0

S The office needs new furnitures and new computers .
A 4 5|||Num|||furniture|||REQUIRED|||-NONE-|||0

S It was first time that I had saw the sea .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0
A 7 8|||Form|||seen|||REQUIRED|||-NONE-|||0

S My sister is married with a teacher .
A 4 5|||Prep|||to|||REQUIRED|||-NONE-|||0

S It 's not easy to live far from your family .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The island is a peace place with a clean water .
A 4 5|||Form|||peaceful|||REQUIRED|||-NONE-|||0
A 7 8|||Det||||||REQUIRED|||-NONE-|||0

S Please write your name and adress in the top of the page .
A 5 6|||Spell|||address|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||at|||REQUIRED|||-NONE-|||0

S Almost everyone has a mobile phone today .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The journey took six hours by bus .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I have a interview on monday morning .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 5 6|||Case|||Monday|||REQUIRED|||-NONE-|||0

S The hospital is far from our village .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S What do you usually do at the weekend ?
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The price of food have rose this year .
A 4 5|||SVA|||has|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||risen|||REQUIRED|||-NONE-|||0

S She takes care about her sister when her parents is at work .
A 3 4|||Prep|||of|||REQUIRED|||-NONE-|||0
A 9 10|||SVA|||are|||REQUIRED|||-NONE-|||0

S A good friend , is someone who listen to you .
A 3 4|||Punct||||||REQUIRED|||-NONE-|||0
A 7 8|||SVA|||listens|||REQUIRED|||-NONE-|||0

S My mother leaves for work at seven o'clock .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Smoking can causes many health problem .
A 2 3|||Form|||cause|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||problems|||REQUIRED|||-NONE-|||0

S Our neighbours have beatiful garden .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0
A 3 4|||Spell|||beautiful|||REQUIRED|||-NONE-|||0

S My friend finish work in six o'clock every day .
A 2 3|||SVA|||finishes|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||at|||REQUIRED|||-NONE-|||0

S People should using public transport more often .
A 2 3|||Form|||use|||REQUIRED|||-NONE-|||0

S Regular excercise help people to stay health .
A 1 2|||Spell|||exercise|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||helps|||REQUIRED|||-NONE-|||0
A 6 7|||Form|||healthy|||REQUIRED|||-NONE-|||0

S My sister are afraid of fly .
A 2 3|||SVA|||is|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||flying|||REQUIRED|||-NONE-|||0

S Working from home have many advantage .
A 3 4|||SVA|||has|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||advantages|||REQUIRED|||-NONE-|||0

S We have lived in this house since ten years .
A 6 7|||Prep|||for|||REQUIRED|||-NONE-|||0

S She left the company because the hours were too long .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We should listen our teachers careful .
A 3 3|||Prep|||to|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||carefully|||REQUIRED|||-NONE-|||0

S Hotels near the beach is usualy expensive .
A 4 5|||SVA|||are|||REQUIRED|||-NONE-|||0
A 5 6|||Spell|||usually|||REQUIRED|||-NONE-|||0

S many students work in the evening to pay their books .
A 0 1|||Case|||Many|||REQUIRED|||-NONE-|||0
A 8 8|||Prep|||for|||REQUIRED|||-NONE-|||0

S My father start working when he was sixteen .
A 2 3|||Tense|||started|||REQUIRED|||-NONE-|||0

S It is hard to making new friends in a big city .
A 4 5|||Form|||make|||REQUIRED|||-NONE-|||0

S My friends likes dance , but I prefer singing .
A 2 3|||SVA|||like|||REQUIRED|||-NONE-|||0
A 3 4|||Form|||dancing|||REQUIRED|||-NONE-|||0

S Our goverment have a plan to clean the rivers .
A 1 2|||Spell|||government|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||has|||REQUIRED|||-NONE-|||0

S Therefore schools should give children healthy food .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0

S Young people can learn a lot from their grandparents .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I forgot my passport at home , so we miss the plane .
A 9 10|||Tense|||missed|||REQUIRED|||-NONE-|||0

S There are a lot of work to do before the holiday .
A 1 2|||SVA|||is|||REQUIRED|||-NONE-|||0

S She live in the third floor of an old building .
A 1 2|||SVA|||lives|||REQUIRED|||-NONE-|||0
A 2 3|||Prep|||on|||REQUIRED|||-NONE-|||0

S The bus stop is five minutes from my house .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She spends a lot of money for fast food .
A 6 7|||Prep|||on|||REQUIRED|||-NONE-|||0

S Many childrens are afraid from the dark .
A 1 2|||Num|||children|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||of|||REQUIRED|||-NONE-|||0

S I beleive that family is most important thing in life .
A 1 2|||Spell|||believe|||REQUIRED|||-NONE-|||0
A 5 5|||Det|||the|||REQUIRED|||-NONE-|||0

S Children should learn how to save money .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I am interested on the history of my country .
A 3 4|||Prep|||in|||REQUIRED|||-NONE-|||0

S My sister watch television for three hours every night .
A 2 3|||SVA|||watches|||REQUIRED|||-NONE-|||0

S The food in our school taste very good .
A 5 6|||SVA|||tastes|||REQUIRED|||-NONE-|||0

S We was not allowed to leaving the classroom .
A 1 2|||SVA|||were|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||leave|||REQUIRED|||-NONE-|||0

S A healthy diet do not have to be expencive .
A 3 4|||SVA|||does|||REQUIRED|||-NONE-|||0
A 8 9|||Spell|||expensive|||REQUIRED|||-NONE-|||0

S The city has change a lot in the last ten year .
A 3 4|||Form|||changed|||REQUIRED|||-NONE-|||0
A 10 11|||Num|||years|||REQUIRED|||-NONE-|||0

S We had long meeting , and everyone were tired .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0
A 7 8|||SVA|||was|||REQUIRED|||-NONE-|||0

S He is faster of all the boys in our team .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0
A 2 3|||Form|||fastest|||REQUIRED|||-NONE-|||0

S I have played piano during six years .
A 3 3|||Det|||the|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||for|||REQUIRED|||-NONE-|||0

S My father has never been in hospital .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The price of the ticket depends of the time of day .
A 6 7|||Prep|||on|||REQUIRED|||-NONE-|||0

S Our house is small , but it has a big garden .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I started painting when I am ten years old .
A 5 6|||Tense|||was|||REQUIRED|||-NONE-|||0

S My mother cook dinner for us every evenings .
A 2 3|||SVA|||cooks|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||evening|||REQUIRED|||-NONE-|||0

S Luckily a kind woman show us the way when we were lost .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 4 5|||Tense|||showed|||REQUIRED|||-NONE-|||0

