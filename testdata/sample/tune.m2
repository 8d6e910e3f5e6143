S The air is cleaner in the mountains .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We use too much electricity last winter .
A 1 2|||Tense|||used|||REQUIRED|||-NONE-|||0

S I share a room with my older sister .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We had to wait the plane at airport .
A 4 4|||Prep|||for|||REQUIRED|||-NONE-|||0
A 7 7|||Det|||the|||REQUIRED|||-NONE-|||0

S Pollution cause many problems in big cities .
A 1 2|||SVA|||causes|||REQUIRED|||-NONE-|||0

S It 's hard to say no to a friend .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I was late for school becuase the bus does not come .
A 5 6|||Spell|||because|||REQUIRED|||-NONE-|||0
A 8 9|||Tense|||did|||REQUIRED|||-NONE-|||0

S The company will open a new office next year .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The libary is in the other side of the river .
A 1 2|||Spell|||library|||REQUIRED|||-NONE-|||0
A 3 4|||Prep|||on|||REQUIRED|||-NONE-|||0

S Online lessons are useful for people who live far from a school .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S There is a beautifull park in front my house .
A 3 4|||Spell|||beautiful|||REQUIRED|||-NONE-|||0
A 7 7|||Prep|||of|||REQUIRED|||-NONE-|||0

S There was many fish in this river fifty years ago .
A 1 2|||SVA|||were|||REQUIRED|||-NONE-|||0

S My parents met when they were students .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The tickets was more cheap than I expected .
A 2 3|||SVA|||were|||REQUIRED|||-NONE-|||0
A 3 5|||Form|||cheaper|||REQUIRED|||-NONE-|||0

S However some students does n't like exams .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 3 4|||SVA|||do|||REQUIRED|||-NONE-|||0

S The old bridge was built two hundred years ago .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S A taxi cost twice as much as bus .
A 2 3|||SVA|||costs|||REQUIRED|||-NONE-|||0
A 7 7|||Det|||a|||REQUIRED|||-NONE-|||0

S It is neccessary to study hardly before an exam .
A 2 3|||Spell|||necessary|||REQUIRED|||-NONE-|||0
A 5 6|||Form|||hard|||REQUIRED|||-NONE-|||0

S We need a new equipment for our football team .
A 2 3|||Det||||||REQUIRED|||-NONE-|||0

S I sent a email to my teacher two day ago .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 8 9|||Num|||days|||REQUIRED|||-NONE-|||0

S My family lives in a small house near the river .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Last weekend my friends come to my house .
A 4 5|||Tense|||came|||REQUIRED|||-NONE-|||0

S We got lost because we did n't have a map .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He broke his phone when he is playing football .
A 6 7|||Tense|||was|||REQUIRED|||-NONE-|||0

S The best time to visit my country , is in the spring .
A 7 8|||Punct||||||REQUIRED|||-NONE-|||0

S Many tourist visits my country in the summer .
A 1 2|||Num|||tourists|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||visit|||REQUIRED|||-NONE-|||0

S Companies should pays there workers more .
A 2 3|||Form|||pay|||REQUIRED|||-NONE-|||0
A 3 4|||Spell|||their|||REQUIRED|||-NONE-|||0

S My brother do n't help with the housework .
A 2 3|||SVA|||does|||REQUIRED|||-NONE-|||0

S Children should learn , how to recycle at school .
A 3 4|||Punct||||||REQUIRED|||-NONE-|||0

S I read the news on my phone every morning .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Robots will do many of our jobs in the future .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My father is doctor , and he work in a hospital .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0
A 7 8|||SVA|||works|||REQUIRED|||-NONE-|||0

S Education is very importance for young people .
A 3 4|||Form|||important|||REQUIRED|||-NONE-|||0

S Rich people are not always happy .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We finished our homework before dinner .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We talk to our grandparents online once a week .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Factories produces a lot of smokes .
A 1 2|||SVA|||produce|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||smoke|||REQUIRED|||-NONE-|||0

S Children spend too much time to play computer games .
A 5 7|||Form|||playing|||REQUIRED|||-NONE-|||0

S In my opinon , exams is too difficult for young children .
A 2 3|||Spell|||opinion|||REQUIRED|||-NONE-|||0
A 5 6|||SVA|||are|||REQUIRED|||-NONE-|||0

S My doctor told me to drinking more water .
A 5 6|||Form|||drink|||REQUIRED|||-NONE-|||0

S My grandfather is eighty year old , but he still walk every day .
A 4 5|||Num|||years|||REQUIRED|||-NONE-|||0
A 10 11|||SVA|||walks|||REQUIRED|||-NONE-|||0

S I am saving money to buying new bicycle .
A 5 6|||Form|||buy|||REQUIRED|||-NONE-|||0
A 6 6|||Det|||a|||REQUIRED|||-NONE-|||0

S Good marks are not the only thing that matters .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My mother pays all her bills online .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My phone stop working last friday .
A 2 3|||Tense|||stopped|||REQUIRED|||-NONE-|||0
A 5 6|||Case|||Friday|||REQUIRED|||-NONE-|||0

S My brother play the football every Saturday .
A 2 3|||SVA|||plays|||REQUIRED|||-NONE-|||0
A 3 4|||Det||||||REQUIRED|||-NONE-|||0

S We went to expensive resturant last night .
A 3 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||restaurant|||REQUIRED|||-NONE-|||0

S Football is most popular sport in my country .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0

S My father goes to the gym three time a week .
A 7 8|||Num|||times|||REQUIRED|||-NONE-|||0

S Some website is not safe for young children .
A 1 2|||Num|||websites|||REQUIRED|||-NONE-|||0
A 2 3|||SVA|||are|||REQUIRED|||-NONE-|||0

S in the evening , I like to watching films .
A 0 1|||Case|||In|||REQUIRED|||-NONE-|||0
A 7 8|||Form|||watch|||REQUIRED|||-NONE-|||0

S If we do n't act now , the problem will get worse .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We stayed in a small hotel near the sea .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We can easy find information on the internet .
A 2 3|||Form|||easily|||REQUIRED|||-NONE-|||0

S My brother is good in maths , but he hate history .
A 4 5|||Prep|||at|||REQUIRED|||-NONE-|||0
A 9 10|||SVA|||hates|||REQUIRED|||-NONE-|||0

S I always take my own bag when i go shopping .
A 7 8|||Case|||I|||REQUIRED|||-NONE-|||0

S I recieved a long letter from my sister last week .
A 1 2|||Spell|||received|||REQUIRED|||-NONE-|||0

S Music is important part in my life .
A 2 2|||Det|||an|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||of|||REQUIRED|||-NONE-|||0

S Most of the workers come from other towns .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The teacher , asked us to write a essay .
A 2 3|||Punct||||||REQUIRED|||-NONE-|||0
A 7 8|||Det|||an|||REQUIRED|||-NONE-|||0

S I do n't see my old friends very often .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Last summer we go to beach every day .
A 3 4|||Tense|||went|||REQUIRED|||-NONE-|||0
A 5 5|||Det|||the|||REQUIRED|||-NONE-|||0

S My bicycle was stole outside the station last tuesday .
A 3 4|||Form|||stolen|||REQUIRED|||-NONE-|||0
A 8 9|||Case|||Tuesday|||REQUIRED|||-NONE-|||0

S Is it better to save money or to spend it ?
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The students in my class is very freindly .
A 5 6|||SVA|||are|||REQUIRED|||-NONE-|||0
A 7 8|||Spell|||friendly|||REQUIRED|||-NONE-|||0

S I like italian food , especialy pizza .
A 2 3|||Case|||Italian|||REQUIRED|||-NONE-|||0
A 5 6|||Spell|||especially|||REQUIRED|||-NONE-|||0

S I would like to living in a quiet villages .
A 4 5|||Form|||live|||REQUIRED|||-NONE-|||0
A 8 9|||Num|||village|||REQUIRED|||-NONE-|||0

S My family recycles paper , glass and plastic .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We visited many interesting place during our holiday .
A 4 5|||Num|||places|||REQUIRED|||-NONE-|||0

S I applied on a job at the hotel last week .
A 2 3|||Prep|||for|||REQUIRED|||-NONE-|||0

S My sister go to library after school .
A 2 3|||SVA|||goes|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||the|||REQUIRED|||-NONE-|||0

S I put too many salt in the soup .
A 3 4|||Form|||much|||REQUIRED|||-NONE-|||0

S Many people depends of their phones .
A 2 3|||SVA|||depend|||REQUIRED|||-NONE-|||0
A 3 4|||Prep|||on|||REQUIRED|||-NONE-|||0

S A short walk after dinner is good for you .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My mother do n't eat meat or fish .
A 2 3|||SVA|||does|||REQUIRED|||-NONE-|||0

S I will definately join the tennis club next year .
A 2 3|||Spell|||definitely|||REQUIRED|||-NONE-|||0

S Children needs help from their parents .
A 1 2|||SVA|||need|||REQUIRED|||-NONE-|||0

S Last month they open a new hospital in our town .
A 3 4|||Tense|||opened|||REQUIRED|||-NONE-|||0

S The doctor explained me why I was so tired .
A 3 3|||Prep|||to|||REQUIRED|||-NONE-|||0

S You should wash your hand before cook dinner .
A 4 5|||Num|||hands|||REQUIRED|||-NONE-|||0
A 6 7|||Form|||cooking|||REQUIRED|||-NONE-|||0

S The children were asleep when we got home .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Parents should spend more time with there children .
A 6 7|||Spell|||their|||REQUIRED|||-NONE-|||0

S My uncle is a engineer in a big company .
A 3 4|||Det|||an|||REQUIRED|||-NONE-|||0

S We saw a old tree in middle of the forest .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 6 6|||Det|||the|||REQUIRED|||-NONE-|||0

S I need new computer becuase mine is too slow .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||because|||REQUIRED|||-NONE-|||0

S The people in my office is kind and helpful .
A 5 6|||SVA|||are|||REQUIRED|||-NONE-|||0

S This cake is best that I have ever ate .
A 3 3|||Det|||the|||REQUIRED|||-NONE-|||0
A 8 9|||Form|||eaten|||REQUIRED|||-NONE-|||0

S Many student do n't have enough time for homework .
A 1 2|||Num|||students|||REQUIRED|||-NONE-|||0

S Living abroad is good experiance for young people .
A 3 3|||Det|||a|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||experience|||REQUIRED|||-NONE-|||0

S The island has only one hotel .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The forest near our village has became much smaller .
A 6 7|||Form|||become|||REQUIRED|||-NONE-|||0

S Old people often feels lonely in big city .
A 3 4|||SVA|||feel|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||cities|||REQUIRED|||-NONE-|||0

S He paid the tickets with his own money .
A 2 2|||Prep|||for|||REQUIRED|||-NONE-|||0

S You should not sharing your password with other people .
A 3 4|||Form|||share|||REQUIRED|||-NONE-|||0

S Everyone need hobby to relax .
A 1 2|||SVA|||needs|||REQUIRED|||-NONE-|||0
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0

S In my opinion children do n't need mobile phones .
A 3 3|||Punct|||,|||REQUIRED|||-NONE-|||0

S Last year I study english at a small school .
A 3 4|||Tense|||studied|||REQUIRED|||-NONE-|||0
A 4 5|||Case|||English|||REQUIRED|||-NONE-|||0

S They decide to stay at home last summer .
A 1 2|||Tense|||decided|||REQUIRED|||-NONE-|||0

S On saturday we had big party for my mother .
A 1 2|||Case|||Saturday|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0

S Young people need more oportunities to work .
A 4 5|||Spell|||opportunities|||REQUIRED|||-NONE-|||0

S I enjoy walk in the forest with my dog .
A 2 3|||Form|||walking|||REQUIRED|||-NONE-|||0

S Clean water is neccesary for all living thing .
A 3 4|||Spell|||necessary|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||things|||REQUIRED|||-NONE-|||0

S The museum , wich is near the river , is free for students .
A 3 4|||Spell|||which|||REQUIRED|||-NONE-|||0

S next year I will visited my uncle in Canada .
A 0 1|||Case|||Next|||REQUIRED|||-NONE-|||0
A 4 5|||Form|||visit|||REQUIRED|||-NONE-|||0

S He is a honest man and a good freind .
A 2 3|||Det|||an|||REQUIRED|||-NONE-|||0
A 8 9|||Spell|||friend|||REQUIRED|||-NONE-|||0

S I am looking forward to see my family again .
A 5 6|||Form|||seeing|||REQUIRED|||-NONE-|||0

S I have never drove a car in big city .
A 3 4|||Form|||driven|||REQUIRED|||-NONE-|||0
A 7 7|||Det|||a|||REQUIRED|||-NONE-|||0

S Also small shops are friendlyer than supermarkets .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 4 5|||Spell|||friendlier|||REQUIRED|||-NONE-|||0

S I feel better when I walk to school .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Sport teaches children to work together .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My parents let me to go out at the weekend .
A 4 5|||Form||||||REQUIRED|||-NONE-|||0

S My favorit hobby are reading .
A 1 2|||Spell|||favourite|||REQUIRED|||-NONE-|||0
A 3 4|||SVA|||is|||REQUIRED|||-NONE-|||0

S I go to work with bus every morning .
A 4 5|||Prep|||by|||REQUIRED|||-NONE-|||0

S Last week I am ill , so I stayed in home .
A 3 4|||Tense|||was|||REQUIRED|||-NONE-|||0
A 9 10|||Prep|||at|||REQUIRED|||-NONE-|||0

S After the long journey , we were very tiring .
A 8 9|||Form|||tired|||REQUIRED|||-NONE-|||0

S Last spring our class plant fifty tree .
A 4 5|||Tense|||planted|||REQUIRED|||-NONE-|||0
A 6 7|||Num|||trees|||REQUIRED|||-NONE-|||0

S I lose my ticket on the train last night .
A 1 2|||Tense|||lost|||REQUIRED|||-NONE-|||0

S Unfortunately it rains every day during our last holiday .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 2 3|||Tense|||rained|||REQUIRED|||-NONE-|||0

S I will call you tommorow from the hotel .
A 4 5|||Spell|||tomorrow|||REQUIRED|||-NONE-|||0

S It 's good idea to read every day .
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0

S My friend travel to a diferent country every year .
A 2 3|||SVA|||travels|||REQUIRED|||-NONE-|||0
A 5 6|||Spell|||different|||REQUIRED|||-NONE-|||0

S Life in a big city is more expensive than life in a village .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S However living in the city have some advantages .
A 1 1|||Punct|||,|||REQUIRED|||-NONE-|||0
A 5 6|||SVA|||has|||REQUIRED|||-NONE-|||0

S Two years ago my family move to a another town .
A 5 6|||Tense|||moved|||REQUIRED|||-NONE-|||0
A 7 8|||Det||||||REQUIRED|||-NONE-|||0

S When I was a child , I do n't like school .
A 7 8|||Tense|||did|||REQUIRED|||-NONE-|||0

S Many young peoples move to the city to find job .
A 2 3|||Num|||people|||REQUIRED|||-NONE-|||0
A 9 9|||Det|||a|||REQUIRED|||-NONE-|||0

S Many animals are in dangerous because of pollution .
A 4 5|||Form|||danger|||REQUIRED|||-NONE-|||0

S The goverment should build more road .
A 1 2|||Spell|||government|||REQUIRED|||-NONE-|||0
A 5 6|||Num|||roads|||REQUIRED|||-NONE-|||0

S It 's never too late to change your habits .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My brother is looking new job .
A 4 4|||Prep|||for|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0

S We visit our grandparents every Sunday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My sister helps me with my maths homework .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S It is important to sleep good in night .
A 5 6|||Form|||well|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||at|||REQUIRED|||-NONE-|||0

S Her parents bought her a bicycle for her birthday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Some people suffer of stress at work .
A 3 4|||Prep|||from|||REQUIRED|||-NONE-|||0

S It takes half hour to get to the station .
A 3 3|||Det|||an|||REQUIRED|||-NONE-|||0

S Tourism create many job for local people .
A 1 2|||SVA|||creates|||REQUIRED|||-NONE-|||0
A 3 4|||Num|||jobs|||REQUIRED|||-NONE-|||0

S We swim in the lake every morning last August .
A 1 2|||Tense|||swam|||REQUIRED|||-NONE-|||0

S My mother go to the market twice week .
A 2 3|||SVA|||goes|||REQUIRED|||-NONE-|||0
A 7 7|||Det|||a|||REQUIRED|||-NONE-|||0

S I ca n't wait for the summer holidays .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My neighbour leave his rubbish in the street every week .
A 2 3|||SVA|||leaves|||REQUIRED|||-NONE-|||0

S He do n't have car , so he walks to work .
A 1 2|||SVA|||does|||REQUIRED|||-NONE-|||0
A 4 4|||Det|||a|||REQUIRED|||-NONE-|||0

S In addition bicycles do n't pollute the air .
A 2 2|||Punct|||,|||REQUIRED|||-NONE-|||0

S He drink glass of milk every morning .
A 1 2|||SVA|||drinks|||REQUIRED|||-NONE-|||0
A 2 2|||Det|||a|||REQUIRED|||-NONE-|||0

S The film was too long , but , I liked it .
A 7 8|||Punct||||||REQUIRED|||-NONE-|||0

S Nobody want to work in the weekend .
A 1 2|||SVA|||wants|||REQUIRED|||-NONE-|||0
A 4 5|||Prep|||at|||REQUIRED|||-NONE-|||0

S In conclusion health is more important then money .
A 2 2|||Punct|||,|||REQUIRED|||-NONE-|||0
A 6 7|||Spell|||than|||REQUIRED|||-NONE-|||0

S I was boring , so I call my friend .
A 2 3|||Form|||bored|||REQUIRED|||-NONE-|||0
A 6 7|||Tense|||called|||REQUIRED|||-NONE-|||0

S We take a taxi because we had missed the last bus .
A 1 2|||Tense|||took|||REQUIRED|||-NONE-|||0

S Why do so many people like football .
A 7 8|||Punct|||?|||REQUIRED|||-NONE-|||0

S It is danger to ride a bicycle on this road .
A 2 3|||Form|||dangerous|||REQUIRED|||-NONE-|||0

S I use internet to talk to my friends .
A 2 2|||Det|||the|||REQUIRED|||-NONE-|||0

S Plastic stays in the sea for hundreds of years .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I feel tired if I sleep less than seven hours .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I always buy a map when I visit a new city .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Some parent are too busy to play with their children .
A 1 2|||Num|||parents|||REQUIRED|||-NONE-|||0

S The leafs turn red and yellow on October .
A 1 2|||Spell|||leaves|||REQUIRED|||-NONE-|||0
A 6 7|||Prep|||in|||REQUIRED|||-NONE-|||0

S There is too many cars in city centre .
A 1 2|||SVA|||are|||REQUIRED|||-NONE-|||0
A 6 6|||Det|||the|||REQUIRED|||-NONE-|||0

S My grandmother tell me many stories when I was young .
A 2 3|||Tense|||told|||REQUIRED|||-NONE-|||0

S Not everything on the internet is true .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I was realy nervous on my first day at work .
A 2 3|||Spell|||really|||REQUIRED|||-NONE-|||0

S We discussed about the problem with our teacher .
A 2 3|||Prep||||||REQUIRED|||-NONE-|||0

S It 's easier to learn in a small class .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The people in the village was very kind with us .
A 5 6|||SVA|||were|||REQUIRED|||-NONE-|||0
A 8 9|||Prep|||to|||REQUIRED|||-NONE-|||0

S Money can not buy happy or good friend .
A 4 5|||Form|||happiness|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||friends|||REQUIRED|||-NONE-|||0

S Our teacher give us a lot of homeworks every week .
A 2 3|||SVA|||gives|||REQUIRED|||-NONE-|||0
A 7 8|||Num|||homework|||REQUIRED|||-NONE-|||0

S My parents was very proud for me .
A 2 3|||SVA|||were|||REQUIRED|||-NONE-|||0
A 5 6|||Prep|||of|||REQUIRED|||-NONE-|||0

S Both of my sister has long hair .
A 3 4|||Num|||sisters|||REQUIRED|||-NONE-|||0
A 4 5|||SVA|||have|||REQUIRED|||-NONE-|||0

S Too much coffee make me nervous .
A 3 4|||SVA|||makes|||REQUIRED|||-NONE-|||0

S Everybody were happy to be in home again .
A 1 2|||SVA|||was|||REQUIRED|||-NONE-|||0
A 5 6|||Prep|||at|||REQUIRED|||-NONE-|||0

