S You can find a lot of informations in the library .
A 6 7|||word form|||information|||REQUIRED|||-NONE-|||0

S First of all workers needs a safe place to work .
A 4 5|||word form|||need|||REQUIRED|||-NONE-|||0

S My grandfather does n't know how to use a computer .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Professional player earns a lot of money .
A 1 2|||word form|||players|||REQUIRED|||-NONE-|||0
A 2 3|||word form|||earn|||REQUIRED|||-NONE-|||0

S Computers are very usefull for students and teacher .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Travelling by train is slower than flying .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S One of my teacher live near my house .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S For example my school have no computers .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Some schools do n't give homework at all .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My parents want me to go to university .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I had headache , so I go to bed early .
A 2 2|||article|||a|||REQUIRED|||-NONE-|||0

S We need to find solusion to this problem soon .
A 4 4|||article|||a|||REQUIRED|||-NONE-|||0

S It was a amazing trip , and I take many photos .
A 8 9|||word choice|||took|||REQUIRED|||-NONE-|||0

S I often go swimming with my friends .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My grandmother keep all her photo in a old box .
A 2 3|||word form|||keeps|||REQUIRED|||-NONE-|||0
A 5 6|||word form|||photos|||REQUIRED|||-NONE-|||0

S This shop sell cheap cloths for children .
A 2 3|||word form|||sells|||REQUIRED|||-NONE-|||0
A 4 5|||word form|||clothes|||REQUIRED|||-NONE-|||0

S The hotel was clean and confortable .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We should eat more fruit and vegetable .
A 6 7|||word form|||vegetables|||REQUIRED|||-NONE-|||0

S The beach was very dirty after the weekend .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Last summer I work in a restaurant for two month .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I took part on music competition at school .
A 3 4|||preposition|||in|||REQUIRED|||-NONE-|||0
A 4 4|||article|||a|||REQUIRED|||-NONE-|||0

S She is best student in our school .
A 2 2|||article|||the|||REQUIRED|||-NONE-|||0

S Shopping online save a lot of time .
A 2 3|||word form|||saves|||REQUIRED|||-NONE-|||0

S I did n't ate anything untill the evening .
A 3 4|||spelling|||eat|||REQUIRED|||-NONE-|||0
A 5 6|||word form|||until|||REQUIRED|||-NONE-|||0

S Although the exam was difficult , but most of us passed it .
A 6 7|||unnecessary word||||||REQUIRED|||-NONE-|||0

S The storm destroy many houses last year .
A 4 5|||word form|||house|||REQUIRED|||-NONE-|||0

S How much books do you read in a year ?
A 1 2|||word choice|||many|||REQUIRED|||-NONE-|||0

S My father drive very slow in the rain .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I eat a apple every day after lunch .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My aunt teach german to young children .
A 2 3|||word form|||teaches|||REQUIRED|||-NONE-|||0
A 3 4|||capitalisation|||German|||REQUIRED|||-NONE-|||0
A 4 5|||preposition||||||REQUIRED|||-NONE-|||0

S The library is open until nine in the evening .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Our room had wonderful view of the sea .
A 1 1|||article|||the|||REQUIRED|||-NONE-|||0
A 3 3|||article|||a|||REQUIRED|||-NONE-|||0
A 5 6|||preposition|||from|||REQUIRED|||-NONE-|||0

S I usually talk my mother when i am sad .
A 2 3|||word form|||talking|||REQUIRED|||-NONE-|||0
A 6 7|||capitalisation|||I|||REQUIRED|||-NONE-|||0

S We are going the mountains in july .
A 1 2|||auxiliary verb|||is|||REQUIRED|||-NONE-|||0
A 6 7|||capitalisation|||July|||REQUIRED|||-NONE-|||0

S I met my best friend in first day of school .
A 5 6|||preposition|||on|||REQUIRED|||-NONE-|||0

S He feel much better after he had took the medicine .
A 1 2|||spelling|||felt|||REQUIRED|||-NONE-|||0
A 7 8|||word choice|||taken|||REQUIRED|||-NONE-|||0

S We arrived to the station ten minute late .
A 6 7|||word form|||minutes|||REQUIRED|||-NONE-|||0

S She work in a bank near the station .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I am trying to loose weight before the summer .
A 4 5|||spelling|||lose|||REQUIRED|||-NONE-|||0

S Nobody in my family has a car .
A 4 5|||auxiliary verb|||have|||REQUIRED|||-NONE-|||0

S My best friend always helps me when I have a problem .
A 4 5|||word form|||help|||REQUIRED|||-NONE-|||0
A 10 11|||word form|||problems|||REQUIRED|||-NONE-|||0

S Children should ask to their parents before they buy a game .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I hope , that I will find a interesting job .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Their are five people in my family .
A 0 1|||spelling|||There|||REQUIRED|||-NONE-|||0

S She has read all the book in her house .
A 8 9|||word form|||houses|||REQUIRED|||-NONE-|||0

S I spend three week in Italy last year .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Walking is good to old people , and it is free .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We arrived to the city late in night .
A 2 3|||preposition|||in|||REQUIRED|||-NONE-|||0
A 6 7|||preposition|||at|||REQUIRED|||-NONE-|||0

S My town is famous of it 's old buildings .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The news on television are often sad .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S For this reason we should buy fewer plastic bottle .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S This is one of the oldest building in the city .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She can speaks three language .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We must protect enviroment for our children .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I would rather travel with friends than alone .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My brother and I share the same hobbies .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S A good job is not always a well-paid job .
A 5 6|||spelling|||alwys|||REQUIRED|||-NONE-|||0

S I think that schools should teach children how to cook .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I prefer paper books because they do n't need a battery .
A 4 5|||spelling|||becuse|||REQUIRED|||-NONE-|||0

S We see a good film at the cinema last saturday .
A 1 2|||word choice|||saw|||REQUIRED|||-NONE-|||0

S He lose his job when the factory closed .
A 1 2|||spelling|||lost|||REQUIRED|||-NONE-|||0

S Many children eats too much sugar .
A 2 3|||word form|||eating|||REQUIRED|||-NONE-|||0

S People , can not imagine life without internet .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S New phones is too expensive for most students .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Many country are trying to reduce polution .
A 1 2|||word form|||countries|||REQUIRED|||-NONE-|||0

S The last bus leaves before midnight .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Finaly , technology helps doctors to save lives .
A 0 1|||spelling|||Finally|||REQUIRED|||-NONE-|||0
A 3 4|||word form|||help|||REQUIRED|||-NONE-|||0
A 6 7|||word form|||saves|||REQUIRED|||-NONE-|||0

S Our town needs more parks for children .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Travelling help us to understand other culture .
A 1 2|||word form|||helps|||REQUIRED|||-NONE-|||0

S He wants to studying at an university in the city .
A 3 4|||word form|||study|||REQUIRED|||-NONE-|||0
A 5 6|||article|||a|||REQUIRED|||-NONE-|||0

S Everyone in my family like music .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The lesson was so bored that I fall asleep .
A 4 5|||word form|||boring|||REQUIRED|||-NONE-|||0

S I searched the answer online , but I could n't found it .
A 10 11|||spelling|||find|||REQUIRED|||-NONE-|||0

S I want to travelling around world .
A 3 4|||word form|||travel|||REQUIRED|||-NONE-|||0
A 5 5|||article|||the|||REQUIRED|||-NONE-|||0

S The office needs new furnitures and new computers .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It was first time that I had saw the sea .
A 2 2|||article|||the|||REQUIRED|||-NONE-|||0
A 7 8|||word choice|||seen|||REQUIRED|||-NONE-|||0
A 8 9|||article||||||REQUIRED|||-NONE-|||0

S My sister is married with a teacher .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It 's not easy to live far from your family .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The island is a peace place with a clean water .
A 2 3|||auxiliary verb|||are|||REQUIRED|||-NONE-|||0
A 4 5|||word form|||peaceful|||REQUIRED|||-NONE-|||0

S Please write your name and adress in the top of the page .
A 5 6|||spelling|||address|||REQUIRED|||-NONE-|||0

S Almost everyone has a mobile phone today .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The journey took six hours by bus .
A 4 5|||word form|||hour|||REQUIRED|||-NONE-|||0

S I have a interview on monday morning .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The hospital is far from our village .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S What do you usually do at the weekend ?
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The price of food have rose this year .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She takes care about her sister when her parents is at work .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S A good friend , is someone who listen to you .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My mother leaves for work at seven o'clock .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Smoking can causes many health problem .
A 2 3|||word form|||cause|||REQUIRED|||-NONE-|||0

S Our neighbours have beatiful garden .
A 1 2|||word form|||neighbour|||REQUIRED|||-NONE-|||0
A 3 3|||article|||a|||REQUIRED|||-NONE-|||0
A 3 4|||spelling|||beautiful|||REQUIRED|||-NONE-|||0

S My friend finish work in six o'clock every day .
A 2 3|||word form|||finishes|||REQUIRED|||-NONE-|||0
A 4 5|||preposition|||at|||REQUIRED|||-NONE-|||0

S People should using public transport more often .
A 1 2|||spelling|||shold|||REQUIRED|||-NONE-|||0
A 2 3|||word form|||use|||REQUIRED|||-NONE-|||0

S Regular excercise help people to stay health .
A 1 2|||spelling|||exercise|||REQUIRED|||-NONE-|||0
A 6 7|||spelling|||healthy|||REQUIRED|||-NONE-|||0

S My sister are afraid of fly .
A 5 6|||word form|||flying|||REQUIRED|||-NONE-|||0

S Working from home have many advantage .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We have lived in this house since ten years .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She left the company because the hours were too long .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We should listen our teachers careful .
A 2 3|||word form|||listening|||REQUIRED|||-NONE-|||0
A 4 5|||word form|||teacher|||REQUIRED|||-NONE-|||0
A 5 6|||word form|||carefully|||REQUIRED|||-NONE-|||0

S Hotels near the beach is usualy expensive .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S many students work in the evening to pay their books .
A 0 1|||capitalisation|||Many|||REQUIRED|||-NONE-|||0
A 8 8|||preposition|||for|||REQUIRED|||-NONE-|||0
A 9 10|||word form|||book|||REQUIRED|||-NONE-|||0

S My father start working when he was sixteen .
A 2 3|||word form|||started|||REQUIRED|||-NONE-|||0

S It is hard to making new friends in a big city .
A 4 5|||word form|||make|||REQUIRED|||-NONE-|||0

S My friends likes dance , but I prefer singing .
A 1 2|||word form|||friendly|||REQUIRED|||-NONE-|||0
A 2 3|||word form|||like|||REQUIRED|||-NONE-|||0

S Our goverment have a plan to clean the rivers .
A 1 2|||spelling|||government|||REQUIRED|||-NONE-|||0

S Therefore schools should give children healthy food .
A 5 5|||article|||the|||REQUIRED|||-NONE-|||0

S Young people can learn a lot from their grandparents .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I forgot my passport at home , so we miss the plane .
A 9 10|||word form|||missed|||REQUIRED|||-NONE-|||0

S There are a lot of work to do before the holiday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She live in the third floor of an old building .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The bus stop is five minutes from my house .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She spends a lot of money for fast food .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Many childrens are afraid from the dark .
A 1 2|||word form|||children|||REQUIRED|||-NONE-|||0

S I beleive that family is most important thing in life .
A 5 5|||article|||the|||REQUIRED|||-NONE-|||0

S Children should learn how to save money .
A 5 6|||word form|||saves|||REQUIRED|||-NONE-|||0

S I am interested on the history of my country .
A 3 4|||preposition|||in|||REQUIRED|||-NONE-|||0
A 8 9|||spelling|||coutry|||REQUIRED|||-NONE-|||0

S My sister watch television for three hours every night .
A 2 3|||word form|||watches|||REQUIRED|||-NONE-|||0

S The food in our school taste very good .
A 1 1|||punctuation|||,|||REQUIRED|||-NONE-|||0

S We was not allowed to leaving the classroom .
A 1 2|||auxiliary verb|||were|||REQUIRED|||-NONE-|||0

S A healthy diet do not have to be expencive .
A 3 4|||auxiliary verb|||does|||REQUIRED|||-NONE-|||0

S The city has change a lot in the last ten year .
A 3 4|||word form|||changed|||REQUIRED|||-NONE-|||0
A 10 11|||word form|||years|||REQUIRED|||-NONE-|||0

S We had long meeting , and everyone were tired .
A 7 8|||auxiliary verb|||was|||REQUIRED|||-NONE-|||0

S He is faster of all the boys in our team .
A 1 2|||auxiliary verb|||are|||REQUIRED|||-NONE-|||0
A 2 2|||article|||the|||REQUIRED|||-NONE-|||0

S I have played piano during six years .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My father has never been in hospital .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The price of the ticket depends of the time of day .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Our house is small , but it has a big garden .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I started painting when I am ten years old .
A 1 1|||article|||the|||REQUIRED|||-NONE-|||0
A 5 6|||auxiliary verb|||was|||REQUIRED|||-NONE-|||0

S My mother cook dinner for us every evenings .
A 2 3|||word form|||cooks|||REQUIRED|||-NONE-|||0

S Luckily a kind woman show us the way when we were lost .
A 4 5|||word form|||showed|||REQUIRED|||-NONE-|||0

