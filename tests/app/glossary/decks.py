"""Lecture slides on several subjects: a title, then its bullets."""

MACHINE_LEARNING = """Lecture 4: Training Neural Networks
Prof. Maria Okafor

Today's Agenda
Recap of linear regression
Gradient descent and backpropagation
Overfitting and regularization
Homework 2 is due on Friday

Gradient Descent
We minimize the loss function with gradient descent (勾配降下法)
The learning rate controls the size of each step
If the learning rate is too large, the loss function diverges
Stochastic gradient descent (SGD) uses a small mini-batch

Backpropagation
Apply the chain rule layer by layer
Popularized by Rumelhart and Hinton in 1986
A deep neural network suffers from vanishing gradients
ReLU works better than the sigmoid in most cases

Overfitting
The model memorizes the training set and does badly on new data
Dropout randomly removes hidden units
Weight decay, also called L2 regularization, shrinks the weights
Always check the error on a validation set (重要)

SUMMARY AND QUESTIONS
Pick the learning rate by cross-validation
Next week: convolutional neural networks"""

BIOLOGY = """Cellular Respiration
BIO 201

Learning Objectives
Describe how cells make ATP from glucose
Explain the role of mitochondria

Glycolysis
Takes place in the cytoplasm
Hexokinase phosphorylates glucose
Each glucose molecule yields two molecules of pyruvate and two of NADH

The Krebs Cycle
Discovered by Hans Krebs, who won a prize for it
Pyruvate is converted to acetyl-CoA in the mitochondrial matrix
The Krebs cycle releases carbon dioxide

Oxidative Phosphorylation
The electron transport chain pumps protons across the inner membrane
ATP synthase uses the proton gradient
Cyanide blocks the electron transport chain, so people die quickly
この過程を酸化的リン酸化（oxidative phosphorylation）と呼ぶ"""

ECONOMICS = """Principles of Economics
Markets and Prices

Supply and Demand
The law of demand (需要の法則): people buy less when the price goes up
A change in income shifts the demand curve
The market reaches equilibrium where the supply curve meets the demand curve

Elasticity
Price elasticity measures how strongly buyers respond
Coffee is a good example, because many people drink it every morning
Giffen goods are an exception

Firms and Costs
A firm produces until marginal cost equals marginal revenue
Opportunity cost: what you give up
A monopoly creates a deadweight loss

The Whole Economy
According to John Maynard Keynes, aggregate demand drives GDP
The central bank fights inflation with monetary policy
Inflation was high in the 1970s

Vocabulary
consumer surplus 消費者余剰
externality 外部性
public good 公共財"""
